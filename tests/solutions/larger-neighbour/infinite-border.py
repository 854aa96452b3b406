class Solution:
    def calculateMinimumHP(self, g):
        m, n = len(g), len(g[0])
        dp = [[10**9] * (n + 1) for _ in range(m + 1)]
        dp[m][n - 1] = dp[m - 1][n] = 1
        for i, j in product(range(m - 1, -1, -1), range(n - 1, -1, -1)):
            dp[i][j] = max(1, max(dp[i + 1][j], dp[i][j + 1]) - g[i][j])
        return dp[0][0]
