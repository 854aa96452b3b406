class Solution:
    def calculateMinimumHP(self, g):
        route = [(0, 0)]
        while route[-1] != (len(g) - 1, len(g[0]) - 1):
            i, j = route[-1]
            ways = [(a, b) for a, b in [(i, j + 1), (i + 1, j)] if a < len(g) and b < len(g[0])]
            route.append(max(ways, key=lambda at: g[at[0]][at[1]]))
        return max(1, 1 - min(accumulate(g[i][j] for i, j in route)))
