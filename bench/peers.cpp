// What the file benchmark compiles: a rolling-row loop for Python to call, a program that maps a
// .npy file, and a launcher that reports a command's peak memory.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

extern "C" int rolling(const int* rooms, long rows, long cols) {
    std::vector<int> need(cols, INT_MAX);
    need[cols - 1] = 1;
    for (long i = rows - 1; i >= 0; --i) {
        int right = INT_MAX;
        for (long j = cols - 1; j >= 0; --j) {
            need[j] = right = std::max(1, std::min(right, need[j]) - rooms[i * cols + j]);
        }
    }
    return need[0];
}

// peers npy FILE ROWS COLS
// peers memory COMMAND [ARG]...
int main(int, char** argv) {
    if (std::string(argv[1]) == "npy") {
        int file = open(argv[2], O_RDONLY);
        struct stat status;
        fstat(file, &status);
        long rows = atol(argv[3]), cols = atol(argv[4]);
        auto bytes = (const char*)mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
        printf("%d\n", rolling((const int*)(bytes + status.st_size - 4 * rows * cols), rows, cols));
        return 0;
    }
    // A child starts with its parent's peak, so the parent must be this small.
    if (fork() == 0) return execv(argv[2], argv + 2);
    int status;
    rusage usage;
    wait4(-1, &status, 0, &usage);
    fprintf(stderr, "%ld\n", usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128;
}
