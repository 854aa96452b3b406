class Solution {
    public int calculateMinimumHP(int[][] d) {
        int m = d.length, n = d[0].length;
        int[][] dp = new int[m + 1][n + 1];
        for (int[] r : dp) Arrays.fill(r, Integer.MAX_VALUE);
        dp[m][n - 1] = 1;
        for (int i = m - 1; i >= 0; i--) for (int j = n - 1; j >= 0; j--)
            dp[i][j] = Math.max(1, Math.max(dp[i + 1][j], dp[i][j + 1]) - d[i][j]);
        return dp[0][0];
    }
}
