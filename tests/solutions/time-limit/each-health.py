class Solution:
    def calculateMinimumHP(self, g):
        def survives(health):
            best = [health] + [-inf] * len(g[0])
            for row in g:
                for j, room in enumerate(row):
                    best[j] = max(best[j], best[j - 1]) + room
                    if best[j] <= 0:
                        best[j] = -inf
            return best[-2] > 0

        return next(filter(survives, count(1)))
