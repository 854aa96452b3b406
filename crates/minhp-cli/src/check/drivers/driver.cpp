// Comes before the solution, so that none of the solution's macros reach in.
#include <bits/stdc++.h>

// Of the overloads that can be called, the one of the highest rank is chosen.
template <int rank>
struct minhp_rank : minhp_rank<rank - 1> {};
template <>
struct minhp_rank<0> {};

template <class Grid, class Solve>
int minhp_drive(Solve solve) {
    FILE* cases = fopen("cases", "r");
    FILE* answers = fopen("answers", "a");
    // Debug prints then cost no time.
    std::cout.setstate(std::ios::failbit);
    int count;
    fscanf(cases, "%d", &count);
    fprintf(answers, "ready\n");
    while (fflush(answers) == 0 && count-- > 0) {
        int rows, cols;
        fscanf(cases, "%d %d", &rows, &cols);
        Grid grid(rows, typename Grid::value_type(cols));
        for (auto& row : grid) {
            for (auto& room : row) {
                int value;
                fscanf(cases, "%d", &value);
                room = value;
            }
        }
        fprintf(answers, "%lld\n", (long long)solve(grid));
    }
    return 0;
}

using namespace std;
