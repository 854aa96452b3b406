function calculateMinimumHP(d) {
  const m = d.length - 1, n = d[0].length - 1;
  for (let i = m; i >= 0; i--)
    for (let j = n; j >= 0; j--)
      if (i === m && j === n) d[i][j] = Math.max(1, 1 + d[i][j]);
      else d[i][j] = Math.max(1, Math.min(d[i + 1]?.[j] ?? Infinity, d[i][j + 1] ?? Infinity) - d[i][j]);
  return d[0][0];
}
