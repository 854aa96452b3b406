#include <stdio.h>

static bool survives(int** d, int m, int n, int start) {
    int best[200] = {start};
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            int from = j && best[j - 1] > best[j] ? best[j - 1] : best[j];
            best[j] = from > 0 && from + d[i][j] > 0 ? from + d[i][j] : 0;
        }
    return best[n - 1] > 0;
}

int calculateMinimumHP(int** d, int m, int* cols) {
    int low = 1, high = 400000;
    while (low < high) {
        int mid = (low + high) / 2;
        if (survives(d, m, *cols, mid)) high = mid; else low = mid + 1;
    }
    return low;
}

int main(void) { puts("my own test"); }
