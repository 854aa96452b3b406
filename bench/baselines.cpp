// The C++ baselines. Reads a grid of 32-bit rooms, then for each "NAME CALLS" line on standard
// input runs that method and prints its result and the seconds that one call took.
//
//     baselines FILE ROWS COLS
#include <algorithm>
#include <chrono>
#include <climits>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Nested = std::vector<std::vector<int>>;

__attribute__((noipa)) int textbook(const Nested& rooms) {
    int rows = rooms.size(), cols = rooms[0].size();
    Nested need(rows + 1, std::vector<int>(cols + 1, INT_MAX));
    need[rows][cols - 1] = 1;
    for (int i = rows - 1; i >= 0; --i)
        for (int j = cols - 1; j >= 0; --j)
            need[i][j] = std::max(1, std::min(need[i + 1][j], need[i][j + 1]) - rooms[i][j]);
    return need[0][0];
}

__attribute__((noipa)) int rolling(const int* rooms, long rows, long cols) {
    std::vector<int> need(cols, INT_MAX);
    need[cols - 1] = 1;
    for (long i = rows - 1; i >= 0; --i) {
        int right = INT_MAX;
        for (long j = cols - 1; j >= 0; --j)
            need[j] = right = std::max(1, std::min(need[j], right) - rooms[i * cols + j]);
    }
    return need[0];
}

__attribute__((noipa)) int read_only(const int* rooms, long count) {
    unsigned sum = 0;
    for (long i = 0; i < count; ++i) sum += rooms[i];
    return sum;
}

int main(int, char** argv) {
    long rows = std::stol(argv[2]), cols = std::stol(argv[3]);
    std::vector<int> flat(rows * cols);
    std::ifstream(argv[1], std::ios::binary).read(reinterpret_cast<char*>(flat.data()), flat.size() * 4);
    Nested nested;

    std::string name;
    long calls;
    while (std::cin >> name >> calls) {
        if (name == "textbook" && nested.empty())
            for (long i = 0; i < rows; ++i) nested.emplace_back(&flat[i * cols], &flat[i * cols] + cols);
        char method = name == "textbook" ? 't' : name == "rolling" ? 'r' : 's';
        int result = 0;
        auto start = std::chrono::steady_clock::now();
        for (long call = 0; call < calls; ++call)
            result = method == 't'   ? textbook(nested)
                     : method == 'r' ? rolling(flat.data(), rows, cols)
                                     : read_only(flat.data(), rows * cols);
        std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
        std::printf("%d %.12f\n", result, took.count() / calls);
        std::fflush(stdout);
    }
}
