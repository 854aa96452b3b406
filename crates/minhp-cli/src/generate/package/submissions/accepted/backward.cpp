// The need in a room is the lesser need after it, less the room's number, and at least 1.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<std::vector<int>> grid(rows, std::vector<int>(cols));
    for (auto& row : grid) {
        for (int& room : row) {
            std::cin >> room;
        }
    }
    std::vector<int> need(cols + 1, 1 << 30);
    need[cols - 1] = 1;
    for (int row = rows - 1; row >= 0; row--) {
        for (int col = cols - 1; col >= 0; col--) {
            need[col] = std::max(1, std::min(need[col], need[col + 1]) - grid[row][col]);
        }
    }
    std::cout << need[0] << '\n';
}
