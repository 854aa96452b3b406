public class Solution {
    public int CalculateMinimumHP(int[][] dungeon) {
        return missing;
    }
}
