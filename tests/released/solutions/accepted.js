/**
 * @param {number[][]} dungeon
 * @return {number}
 */
var calculateMinimumHP = function (dungeon) {
  const n = dungeon[0].length, need = Array(n + 1).fill(Infinity);
  need[n - 1] = 1;
  for (const row of dungeon.reverse())
    for (let j = n - 1; j >= 0; j--) need[j] = Math.max(1, Math.min(need[j], need[j + 1]) - row[j]);
  console.log(need);
  return need[0];
};
console.log(calculateMinimumHP([[0]]));
