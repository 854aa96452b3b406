int calculateMinimumHP(int** d, int m, int* cols) {
    int low = 1, high = 2000, n = *cols;
    while (low < high) {
        int mid = (low + high) / 2, best[200] = {mid};
        for (int i = 0; i < m; i++)
            for (int j = 0; j < n; j++) {
                int from = j && best[j - 1] > best[j] ? best[j - 1] : best[j];
                best[j] = from > 0 ? from + d[i][j] : 0;
            }
        if (best[n - 1] > 0) high = mid; else low = mid + 1;
    }
    return low;
}
