def calculateMinimumHP(grid: list[list[int]]) -> int:
    m, n = len(grid), len(grid[0])
    need = [10**9] * (n + 1)  # border
    need[n - 1] = 1  # exit
    for i in reversed(range(m)):  # loop
        for j in reversed(range(n)):  # loop
            need[j] = max(1, min(need[j], need[j + 1]) - grid[i][j])  # step
    return need[0]  # answer
