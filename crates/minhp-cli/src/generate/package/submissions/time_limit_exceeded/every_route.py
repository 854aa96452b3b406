"""Too slow: the recurrence is right, but with no memo it tries every route."""

rows, cols = map(int, input().split())
grid = [[int(word) for word in input().split()] for _ in range(rows)]


def need(row: int, col: int) -> int:
    ahead = [(row + 1, col)] * (row + 1 < rows) + [(row, col + 1)] * (col + 1 < cols)
    return max(1, min((need(*place) for place in ahead), default=1) - grid[row][col])


print(need(0, 0))
