# @lc app=leetcode.cn id=174 lang=python3
# @lc code=start
class Solution:
    def calculateMinimumHP(self, g):
        m, n = len(g), len(g[0])

        @cache
        def need(i, j):  # 进入 (i, j) 至少要多少血
            if (i, j) == (m - 1, n):
                return 1
            if i == m or j == n:
                return float("inf")
            return max(1.0, min(need(i + 1, j), need(i, j + 1)) - g[i][j])

        return need(0, 0)
# @lc code=end

if __name__ == "__main__":
    print(Solution().calculateMinimumHP(eval(input())))
