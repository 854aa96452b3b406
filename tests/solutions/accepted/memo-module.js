export const calculateMinimumHP = (g) => {
  const memo = g.map((row) => row.map(() => 0));
  const need = (i, j) => {
    if (i === g.length - 1 && j === g[0].length) return 1;
    if (g[i]?.[j] === undefined) return Infinity;
    return (memo[i][j] ||= Math.max(1, Math.min(need(i + 1, j), need(i, j + 1)) - g[i][j]));
  };
  return need(0, 0);
};
