def calculateMinimumHP(grid: list[list[int]]) -> int:
    m, n = len(grid) - 1, len(grid[0]) - 1
    grid[m][n] = max(1, 1 - grid[m][n])  # exit
    for i in range(m - 1, -1, -1):  # loop
        grid[i][n] = max(1, grid[i + 1][n] - grid[i][n])  # step
    for j in range(n - 1, -1, -1):  # loop
        grid[m][j] = max(1, grid[m][j + 1] - grid[m][j])  # step
    for i in range(m - 1, -1, -1):  # loop
        for j in range(n - 1, -1, -1):  # loop
            grid[i][j] = max(1, min(grid[i + 1][j], grid[i][j + 1]) - grid[i][j])  # step
    return grid[0][0]  # answer
