inline int least(int a, int b) { return a < b ? a : b; }

int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize) {
    for (int i = dungeonSize - 1; i >= 0; i--)
        for (int j = dungeonColSize[i] - 1; j >= 0; j--) {
            int down = i + 1 < dungeonSize ? dungeon[i + 1][j] : INT_MAX;
            int right = j + 1 < dungeonColSize[i] ? dungeon[i][j + 1] : INT_MAX;
            int next = least(down, right);
            dungeon[i][j] = fmax(1, (next == INT_MAX ? 1 : next) - dungeon[i][j]);
        }
    return dungeon[0][0];
}
