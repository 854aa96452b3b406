// Comes after the solution, whose macros may have redefined `int` or any short name.
static long long minhp_solve(signed** minhp_grid, signed minhp_rows, signed* minhp_sizes) {
    // The judge once passed the columns as one number.
    typedef signed (*minhp_old)(signed**, signed, signed);
    // clang-format off
    return calculateMinimumHP(minhp_grid, minhp_rows,
                              _Generic(&calculateMinimumHP, minhp_old: *minhp_sizes, default: minhp_sizes));
    // clang-format on
}

signed main() { return minhp_drive(minhp_solve); }
