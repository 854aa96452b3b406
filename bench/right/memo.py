from functools import cache
from math import inf


def calculateMinimumHP(grid: list[list[int]]) -> float:
    m, n = len(grid), len(grid[0])

    @cache
    def need(i: int, j: int) -> float:
        if i == m or j == n:  # border
            return inf  # border
        if i == m - 1 and j == n - 1:  # exit
            return max(1, 1 - grid[i][j])  # exit
        return max(1, min(need(i + 1, j), need(i, j + 1)) - grid[i][j])  # step

    return need(0, 0)  # answer
