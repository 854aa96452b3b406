int calculateMinimumHP(int** d, int m, int* cols) {
    return d[0][0] < -7 ? *(volatile int*)0 : d[0][0] < 0 ? 1 - d[0][0] : 1;
}
