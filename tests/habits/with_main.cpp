#include "bits/stdc++.h"
#include <algorithm>
#include <cassert>
#include <vector>

using std::vector;

class Solution {
public:
    int largestGap(const vector<int>& nums) {
        auto [low, high] = std::minmax_element(nums.begin(), nums.end());
        return *high - *low;
    }
};

int main() {
    assert(Solution().largestGap({3, 9}) == 6);
    std::cout << "all tests passed" << std::endl;
}
