"""Wrong: it follows the route with the largest sum, though a later gain cannot pay for an earlier loss."""

rows, cols = map(int, input().split())
grid = [[int(word) for word in input().split()] for _ in range(rows)]

# For each room, one way to it: the health that it has needed, and the sum of its rooms.
ways: "dict[tuple[int, int], tuple[int, int]]" = {(-1, 0): (1, 0)}
for row in range(rows):
    for col, room in enumerate(grid[row]):
        before = [ways[place] for place in ((row - 1, col), (row, col - 1)) if place in ways]
        after = [(max(need, 1 - total - room), total + room) for need, total in before]
        ways[row, col] = min(after, key=lambda way: (-way[1], way[0]))
print(ways[rows - 1, cols - 1][0])
