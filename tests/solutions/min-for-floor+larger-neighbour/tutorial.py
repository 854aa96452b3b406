class Solution:
    def calculateMinimumHP(self, g):
        m, n = len(g), len(g[0])
        dp = {}
        for i, j in product(range(m - 1, -1, -1), range(n - 1, -1, -1)):
            ahead = [dp[at] for at in [(i + 1, j), (i, j + 1)] if at in dp]
            dp[i, j] = min(1, max(ahead, default=1) - g[i][j])
        return dp[0, 0]
