int[][] example = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]];
Console.WriteLine(new Solution().CalculateMinimumHP(example));

public class Solution {
    private readonly Dictionary<(int, int), int> memo = new();

    public int CalculateMinimumHP(int[][] dungeon) {
        int Need(int i, int j) {
            if (i == dungeon.Length || j == dungeon[^1].Length) return i + j == dungeon.Length + dungeon[0].Length - 1 ? 1 : int.MaxValue;
            if (memo.TryGetValue((i, j), out var known)) return known;
            return memo[(i, j)] = Math.Max(1, Math.Min(Need(i + 1, j), Need(i, j + 1)) - dungeon[i][j]);
        }
        return Need(0, 0);
    }
}
