public class Solution {
    public int CalculateMinimumHP(int[][] dungeon) {
        return dungeon[dungeon.Length][0];
    }
}
