class Solution:
    def calculateMinimumHP(self, g):
        n = len(g[0])
        need = [inf] * (n - 1) + [1, inf]
        for row in g[::-1]:
            for j in range(n - 1, -1, -1):
                need[j] = min(need[j], need[j + 1]) - row[j]
        return max(1, need[0])
