var calculateMinimumHP = function (g) {
  const need = Array(g[0].length + 1).fill(Infinity);
  need[1] = 1;
  for (const row of g) row.forEach((room, j) => (need[j + 1] = Math.max(1, Math.min(need[j], need[j + 1]) - room)));
  return need.at(-1);
};
