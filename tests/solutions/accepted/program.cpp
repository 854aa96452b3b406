#include <algorithm>
#include <iostream>
int a[201][201], need[202];
int main() {
    int m, n;
    std::cin >> m >> n;
    for (int i = 0; i < m; i++) for (int j = 0; j < n; j++) std::cin >> a[i][j];
    std::fill(need, need + 202, 1e9);
    need[n - 1] = 1;
    for (int i = m - 1; i >= 0; i--)
        for (int j = n - 1; j >= 0; j--) need[j] = std::max(1, std::min(need[j], need[j + 1]) - a[i][j]);
    std::cout << need[0] << "\n";
}
