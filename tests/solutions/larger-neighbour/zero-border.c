int calculateMinimumHP(int** d, int m, int* cols) {
    int n = *cols, need[201] = {0};
    need[n - 1] = 1;
    for (int i = m - 1; i >= 0; i--)
        for (int j = n - 1; j >= 0; j--) need[j] = fmax(1, fmax(need[j], need[j + 1]) - d[i][j]);
    return need[0];
}
