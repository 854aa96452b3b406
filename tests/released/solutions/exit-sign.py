class Solution:
    def calculateMinimumHP(self, g):
        @cache
        def need(i, j):
            if i == len(g) or j == len(g[0]):
                return inf
            if (i, j) == (len(g) - 1, len(g[0]) - 1):
                return abs(g[i][j]) + 1
            return max(1, min(need(i + 1, j), need(i, j + 1)) - g[i][j])

        return need(0, 0)
