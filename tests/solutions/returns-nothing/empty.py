class Solution:
    def calculateMinimumHP(self, dungeon):
        pass
