"""More health never hurts, so the least that arrives can be found by bisection."""

rows, cols = map(int, input().split())
grid = [[int(word) for word in input().split()] for _ in range(rows)]


def arrives(start: int) -> bool:
    # The most health after each room of a row, or 0 if no route gets there. The last entry is a border.
    best = [start] + [0] * cols
    for row in grid:
        for col, room in enumerate(row):
            before = max(best[col], best[col - 1])
            best[col] = max(0, before + room) if before > 0 else 0
    return best[cols - 1] > 0


low, high = 1, 1000 * (rows + cols)
while low < high:
    middle = (low + high) // 2
    low, high = (low, middle) if arrives(middle) else (middle + 1, high)
print(low)
