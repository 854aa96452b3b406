interface Room {
  value: number;
}

// The types above leave no code, and yet the lines below keep their numbers.
function calculateMinimumHP(dungeon: number[][]): number {
  if (dungeon.length === 0) return 1;
  return dungeon[dungeon.length][0];
}
