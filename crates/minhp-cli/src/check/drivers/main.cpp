// Comes after the solution. If that has redefined `int`, the grid follows suit and `main` does not.
// MINHP_ENTRY is replaced by the solution's function or method.
signed main() {
    return minhp_drive<std::vector<std::vector<int>>>([](auto& minhp_grid) { return MINHP_ENTRY(minhp_grid); });
}
