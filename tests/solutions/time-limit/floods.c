int calculateMinimumHP(int** d, int m, int* cols) {
    for (;;) printf("%01000d\n", m), fprintf(stderr, "%01000d\n", m);
}
