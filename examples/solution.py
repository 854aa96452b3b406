class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        cols = len(dungeon[0])
        need = [inf] * (cols - 1) + [1, inf]
        for row in reversed(dungeon):
            for col in reversed(range(cols)):
                need[col] = min(need[col], need[col + 1]) - row[col]
        return max(1, need[0])
