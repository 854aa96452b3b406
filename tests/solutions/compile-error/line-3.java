class Solution {
    public int calculateMinimumHP(int[][] d) {
        return missing;
    }
}
