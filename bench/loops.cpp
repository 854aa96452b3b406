// The plain loops that the Python package is compared with. The solvers take row-major 32-bit rooms.
#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

namespace {

template <typename Need>
Need rolling_row(const int* rooms, long rows, long cols, std::vector<Need>& need) {
    const Need outside = std::numeric_limits<Need>::max();
    std::fill(need.begin(), need.end(), outside);
    need[cols - 1] = 1;
    for (long i = rows - 1; i >= 0; --i) {
        Need right = outside;
        for (long j = cols - 1; j >= 0; --j)
            need[j] = right = std::max<Need>(1, std::min(need[j], right) - rooms[i * cols + j]);
    }
    return need[0];
}

// Above any cap, and far enough from overflow that a room can still be taken off it.
constexpr int BLOCKED = 1 << 30;

// Right and down, with walls compiled in only if there are any. 0 if no health is enough.
// Of several ways to write it, this was the fastest: it has no branch that depends on a room.
template <bool HasWalls>
int under_rules(const int* rooms, const bool* walls, long rows, long cols, int cap, int step_cost) {
    std::vector<int> need(cols, BLOCKED);
    need[cols - 1] = 1;
    for (long i = rows - 1; i >= 0; --i) {
        int right = BLOCKED;
        // The start is not entered by a move, so it is left out of the loop.
        for (long j = cols - 1; j >= (i == 0); --j) {
            int after = std::min(need[j], right);
            int least = HasWalls ? 1 + walls[i * cols + j] * (BLOCKED - 1) : 1;
            int before = std::max(least, after - (rooms[i * cols + j] - step_cost));
            need[j] = right = after > cap ? BLOCKED : before;
        }
    }
    int after = std::min(need[0], need[1]);
    int before = std::max(1, after - rooms[0]);
    return std::max(after, before) > cap ? 0 : before;
}

}  // namespace

extern "C" {

int64_t narrow(const int* rooms, long rows, long cols) {
    std::vector<int> need(cols);
    return rolling_row(rooms, rows, cols, need);
}

int64_t wide(const int* rooms, long rows, long cols) {
    std::vector<int64_t> need(cols);
    return rolling_row(rooms, rows, cols, need);
}

// The least that any solver must do with rooms of 64 bits.
int64_t sum(const uint64_t* rooms, long rows, long cols) {
    return std::accumulate(rooms, rooms + rows * cols, uint64_t{});
}

void stack(const int* rooms, long count, long rows, long cols, int64_t* answers) {
    std::vector<int> need(cols);
    for (long grid = 0; grid < count; ++grid) answers[grid] = rolling_row(rooms + grid * rows * cols, rows, cols, need);
}

int64_t capped(const int* rooms, long rows, long cols, long cap) {
    return under_rules<false>(rooms, nullptr, rows, cols, cap, 0);
}

int64_t walled(const int* rooms, long rows, long cols, const bool* walls) {
    return under_rules<true>(rooms, walls, rows, cols, BLOCKED - 1, 0);
}

int64_t tiring(const int* rooms, long rows, long cols, long step_cost) {
    return under_rules<false>(rooms, nullptr, rows, cols, BLOCKED - 1, step_cost);
}

int64_t all_rules(const int* rooms, long rows, long cols, const bool* walls, long cap, long step_cost) {
    return under_rules<true>(rooms, walls, rows, cols, cap, step_cost);
}
}
