// Kadane's method, with the usual mistake: it takes the empty run when all values are negative.

#include <algorithm>
#include <iostream>

int main() {
  long long n, best = 0, ending_here = 0;
  std::cin >> n;
  for (long long value; n-- > 0 && std::cin >> value;) {
    ending_here = std::max(ending_here + value, value);
    best = std::max(best, ending_here);
  }
  std::cout << best << "\n";
}
