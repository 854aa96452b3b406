class Solution:
    def calculateMinimumHP(self, d):
        return 1 +
