function calculateMinimumHP(d) {
  const m = d.length - 1, n = d[0].length - 1;
  for (let i = m; i >= 0; i--)
    for (let j = n; j >= 0; j--) {
      const next = i === m && j === n ? 1 : i === m ? d[i][j + 1] : j === n ? d[i + 1][j] : Math.max(d[i + 1][j], d[i][j + 1]);
      d[i][j] = Math.max(1, next - d[i][j]);
    }
  return d[0][0];
}
