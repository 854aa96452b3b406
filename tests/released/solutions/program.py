m, n = map(int, input().split())
rows = [list(map(int, input().split())) for _ in range(m)]
need = [10**9] * (n - 1) + [1, 10**9]
for row in rows[::-1]:
    for j in range(n - 1, -1, -1):
        need[j] = max(1, min(need[j], need[j + 1]) - row[j])
print("answer:", need[0])
