#pragma GCC optimize("O2")
#include <bits/stdc++.h>
using namespace std;

#define ll long long
#define all(x) (x).begin(), (x).end()
#define rep(i, n) for (int i = 0; i < (int)(n); ++i)
typedef vector<int> vi;

static const int fast = [] {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    return 0;
}();

class Solution {
public:
    int largestGap(vi& nums) {
        ll best = 0;
        rep(i, nums.size()) best = max<ll>(best, nums[i] - *min_element(all(nums)));
        return best;
    }
};
