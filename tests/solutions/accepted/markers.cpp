#include "../common/my_own_helpers.h"
// @lc code=start
class Solution {
public:
    int calculateMinimumHP(vector<vector<int>>& d) {
        int m = d.size(), n = d[0].size();
        for (int i = m; i--;)
            for (int j = n; j--;) {
                int next = i + 1 < m ? d[i + 1][j] : j + 1 < n ? d[i][j + 1] : 1;
                if (j + 1 < n) next = min(next, d[i][j + 1]);
                d[i][j] = max(1, next - d[i][j]);
            }
        return d[0][0];
    }
};
// @lc code=end
int main() { run_my_tests(); }
