#include <vector>

int wardrobeFinishing(int m, int n, int cnt) {
  std::vector<bool> reached(n);
  reached[0] = true;
  int count = 0;
  for (int i = 0; i < m; ++i) {
    for (int j = 0; j < n; ++j) {
      const bool is_barred = i / 10 + i % 10 + j / 10 + j % 10 > cnt;
      reached[j] = !is_barred && (reached[j] || (j > 0 && reached[j - 1]));
      count += reached[j];
    }
  }
  return count;
}
