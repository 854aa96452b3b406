// Comes before the solution, so that none of the solution's macros reach in. The headers are those
// that the judge supplies.
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#if __has_include(<uthash.h>)
#include <uthash.h>
#endif

// Nothing is freed: a solution may do that.
static int minhp_drive(long long (*solve)(int**, int, int*)) {
    FILE* cases = fopen("cases", "r");
    FILE* answers = fopen("answers", "a");
    int count;
    fscanf(cases, "%d", &count);
    fprintf(answers, "ready\n");
    while (fflush(answers) == 0 && count-- > 0) {
        int rows, cols;
        fscanf(cases, "%d %d", &rows, &cols);
        int** grid = malloc(rows * sizeof *grid);
        int* sizes = malloc(rows * sizeof *sizes);
        for (int row = 0; row < rows; row++) {
            sizes[row] = cols;
            grid[row] = malloc(cols * sizeof **grid);
            for (int col = 0; col < cols; col++) {
                fscanf(cases, "%d", &grid[row][col]);
            }
        }
        fprintf(answers, "%lld\n", solve(grid, rows, sizes));
    }
    return 0;
}
