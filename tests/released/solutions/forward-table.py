class Solution:
    def calculateMinimumHP(self, d):
        m,n=len(d),len(d[0]); dp={}
        for i in range(m):
            for j in range(n):
                c=[dp[k] for k in((i-1,j),(i,j-1)) if k in dp] or [(inf,0)]
                dp[i,j]=max((min(lo,s+d[i][j]),s+d[i][j]) for lo,s in c)
        return max(1,1-dp[m-1,n-1][0])
