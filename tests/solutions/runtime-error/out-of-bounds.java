class Solution {
    public int calculateMinimumHP(int[][] d) {
        return d[1][1];
    }
}
