package com.example.dp;

class Solution {
    public int calculateMinimumHP(int[][] dungeon) {
        int n = dungeon[0].length;
        int[] need = new int[n + 1];
        Arrays.fill(need, Integer.MAX_VALUE); // 边界
        need[n - 1] = 1;
        for (int i = dungeon.length - 1; i >= 0; i--)
            for (int j = n - 1; j >= 0; j--) need[j] = Math.max(1, Math.min(need[j], need[j + 1]) - dungeon[i][j]);
        System.out.println(Arrays.toString(need));
        return need[0];
    }
}
