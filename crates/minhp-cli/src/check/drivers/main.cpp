// Comes after the solution. If that has redefined `int`, the grid follows suit and `main` does not.
// MINHP_ENTRY is replaced by the solution's function or method.

// It takes the grid alone, or with the numbers of rows and columns after or before it.
#define MINHP_FORM(rank, ...)                                                                 \
    template <class minhp_Grid>                                                               \
    auto minhp_call(minhp_rank<rank>, minhp_Grid& minhp_grid, int minhp_rows, int minhp_cols) \
        ->decltype(MINHP_ENTRY(__VA_ARGS__)) {                                                \
        return MINHP_ENTRY(__VA_ARGS__);                                                      \
    }
MINHP_FORM(2, minhp_grid)
MINHP_FORM(1, minhp_grid, minhp_rows, minhp_cols)
MINHP_FORM(0, minhp_rows, minhp_cols, minhp_grid)

signed main() {
    typedef std::vector<std::vector<int>> minhp_Grid;
    return minhp_drive<minhp_Grid>([](minhp_Grid& minhp_grid) {
        return minhp_call(minhp_rank<2>(), minhp_grid, minhp_grid.size(), minhp_grid[0].size());
    });
}
