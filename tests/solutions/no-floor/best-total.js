function calculateMinimumHP(g) {
  const sum = Array(g[0].length + 1).fill(-Infinity);
  sum[1] = 0;
  for (const row of g) row.forEach((room, j) => (sum[j + 1] = Math.max(sum[j], sum[j + 1]) + room));
  return sum.at(-1) >= 0 ? 1 : 1 - sum.at(-1);
}
