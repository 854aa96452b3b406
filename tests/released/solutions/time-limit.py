class Solution:
    def calculateMinimumHP(self, dungeon):
        while True:
            pass
