#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (n); i++)

class Solution {
    int memo[205][205];
public:
    int calculateMinimumHP(vector<vector<int>> g) {
        memset(memo, 0, sizeof memo);
        int m = g.size(), n = g[0].size();
        function<int(int, int)> go = [&](int i, int j) {
            if (i == m || j == n) return (i == m && j == n - 1) ? 1 : 1 << 29;
            return memo[i][j] ? memo[i][j] : memo[i][j] = max(1, min(go(i + 1, j), go(i, j + 1)) - g[i][j]);
        };
        return go(0, 0);
    }
};

int main() {
    assert(Solution().calculateMinimumHP({{0}}) == 1);
}
