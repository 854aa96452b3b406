class Solution:
    def calculate(self, dungeon):
        return 1
