def calculateMinimumHP(grid: list[list[int]]) -> int:
    m, n = len(grid), len(grid[0])
    need = [[10**9] * (n + 1) for _ in range(m + 1)]  # border
    need[m][n - 1] = need[m - 1][n] = 1  # exit
    for i in range(m - 1, -1, -1):  # loop
        for j in range(n - 1, -1, -1):  # loop
            need[i][j] = max(1, min(need[i + 1][j], need[i][j + 1]) - grid[i][j])  # step
    return need[0][0]  # answer
