"""Wrong: it always steps into the better of the next two rooms."""

rows, cols = map(int, input().split())
grid = [[int(word) for word in input().split()] for _ in range(rows)]

row = col = 0
total = grid[0][0]
need = max(1, 1 - total)
while (row, col) != (rows - 1, cols - 1):
    if col == cols - 1 or (row < rows - 1 and grid[row + 1][col] > grid[row][col + 1]):
        row += 1
    else:
        col += 1
    total += grid[row][col]
    need = max(need, 1 - total)
print(need)
