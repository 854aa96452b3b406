class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        n = len(dungeon[0])
        need = [inf] * (n - 1) + [1, inf]
        while dungeon:
            row = dungeon.pop()
            for j in reversed(range(n)):
                need[j] = max(1, min(need[j], need[j + 1]) - row[j])
        print("need", need)
        return need[0]


assert Solution().calculateMinimumHP([[0]]) == 2, "a test of my own, and a wrong one"
