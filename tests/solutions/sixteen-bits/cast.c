int calculateMinimumHP(int** d, int m, int* cols) {
    int n = *cols, need[201];
    for (int j = 0; j <= n; j++) need[j] = j == n - 1 ? 1 : INT_MAX;
    for (int i = m - 1; i >= 0; i--)
        for (int j = n - 1; j >= 0; j--) need[j] = fmax(1, fmin(need[j], need[j + 1]) - d[i][j]);
    return (unsigned short)need[0];
}
