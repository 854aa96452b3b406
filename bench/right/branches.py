def calculateMinimumHP(grid: list[list[int]]) -> int:
    m, n = len(grid), len(grid[0])
    need = [[0] * n for _ in range(m)]
    for i in range(m - 1, -1, -1):  # loop
        for j in range(n - 1, -1, -1):  # loop
            if i == m - 1 and j == n - 1:  # exit
                health = 1 - grid[i][j]  # exit
            elif i == m - 1:  # border
                health = need[i][j + 1] - grid[i][j]  # step
            elif j == n - 1:  # border
                health = need[i + 1][j] - grid[i][j]  # step
            else:
                health = min(need[i + 1][j] - grid[i][j], need[i][j + 1] - grid[i][j])  # step
            need[i][j] = health if health > 0 else 1  # step
    return need[0][0]  # answer
