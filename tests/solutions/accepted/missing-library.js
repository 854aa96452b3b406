const { expect } = require("chai");
var calculateMinimumHP = function(d) {
  const m=d.length,n=d[0].length, dp=Array.from({length:m+1},()=>Array(n+1).fill(Infinity));
  dp[m][n-1]=1;
  for(let i=m-1;i>=0;i--)for(let j=n-1;j>=0;j--)dp[i][j]=Math.max(1,Math.min(dp[i+1][j],dp[i][j+1])-d[i][j]);
  return dp[0][0];
};
