class Solution:
    def calculateMinimumHP(self, g):
        best = {(0, -1): (0, 0)}  # the sum, and the lowest that it has been
        for i, row in enumerate(g):
            for j, room in enumerate(row):
                total, lowest = max(best[at] for at in [(i - 1, j), (i, j - 1)] if at in best)
                best[i, j] = total + room, min(lowest, total + room)
        return 1 - best[i, j][1]
