#define MAX(a,b) ((a)>(b)?(a):(b))
#define MIN(a,b) ((a)<(b)?(a):(b))
int calculateMinimumHP(int** d, int m, int cs) {
    int n = cs; int dp[m+1][n+1]; memset(dp,0x3f,sizeof dp); dp[m][n-1]=1;
    for (int i=m-1;i>=0;i--) for (int j=n-1;j>=0;j--) dp[i][j]=MAX(1,MIN(dp[i+1][j],dp[i][j+1])-d[i][j]);
    return dp[0][0];
}
