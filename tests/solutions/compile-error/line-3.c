int calculateMinimumHP(int** d, int m, int* cols) {
    int need = 1;
    return missing;
}
