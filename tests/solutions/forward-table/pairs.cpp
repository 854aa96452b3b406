class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        // The lowest sum so far, then the sum.
        vector<vector<pair<int, int>>> dp(m + 1, vector<pair<int, int>>(n + 1, {-1e9, -1e9}));
        dp[0][1] = {0, 0};
        for (int i = 1; i <= m; i++)
            for (int j = 1; j <= n; j++) {
                auto enter = [&](pair<int, int> way) {
                    int sum = way.second + d[i - 1][j - 1];
                    return make_pair(min(way.first, sum), sum);
                };
                dp[i][j] = max(enter(dp[i - 1][j]), enter(dp[i][j - 1]));
            }
        return 1 - dp[m][n].first;
    }
};
