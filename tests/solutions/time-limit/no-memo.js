function calculateMinimumHP(g, i = 0, j = 0) {
  if (i === g.length || j === g[0].length) return i === g.length && j === g[0].length - 1 ? 1 : Infinity;
  return Math.max(1, Math.min(calculateMinimumHP(g, i + 1, j), calculateMinimumHP(g, i, j + 1)) - g[i][j]);
}
