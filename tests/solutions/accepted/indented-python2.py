    class Dungeon(object):
        def calculateMinimumHP(self, dungeon):
            m, n = len(dungeon), len(dungeon[0])
            dp = [[sys.maxint] * (n + 1) for _ in xrange(m + 1)]
            dp[m][n - 1] = dp[m - 1][n] = 1
            for i in xrange(m - 1, -1, -1):
                for j in xrange(n - 1, -1, -1):
                    dp[i][j] = max(1, min(dp[i + 1][j], dp[i][j + 1]) - dungeon[i][j])
            return dp[0][0]
