function calculateMinimumHP(g) {
  const survives = (start) => {
    const best = Array(g[0].length + 1).fill(-Infinity);
    best[1] = start;
    for (const row of g)
      row.forEach((room, j) => {
        const health = Math.max(best[j], best[j + 1]) + room;
        best[j + 1] = health < 0 ? -Infinity : health;
      });
    return best.at(-1) >= 0;
  };
  let [low, high] = [1, 1e6];
  while (low < high) survives((low + high) >> 1) ? (high = (low + high) >> 1) : (low = ((low + high) >> 1) + 1);
  return low;
}
