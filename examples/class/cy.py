class Solution:
    def calculateMinimumHP(self, g):
        @cache
        def need(i, j):
            if i == len(g) or j == len(g[0]):
                return 1
            return max(1, min(need(i + 1, j), need(i, j + 1)) - g[i][j])

        return need(0, 0)
