class Solution:
    def calculateMinimumHP(self, g):
        n, m = len(g), len(g[0])
        need = [inf] * (n - 1) + [1, inf]
        for i in range(m - 1, -1, -1):
            for j in range(n - 1, -1, -1):
                need[j] = max(1, min(need[j], need[j + 1]) - g[i][j])
        return need[0]
