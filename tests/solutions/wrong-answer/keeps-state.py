class Solution:
    memo = {}

    def calculateMinimumHP(self, g, i=0, j=0):
        if i == len(g) or j == len(g[0]):
            return 1 if (i, j) == (len(g), len(g[0]) - 1) else inf
        if (i, j) not in self.memo:
            ahead = min(self.calculateMinimumHP(g, i + 1, j), self.calculateMinimumHP(g, i, j + 1))
            self.memo[i, j] = max(1, ahead - g[i][j])
        return self.memo[i, j]
