function calculateMinimumHP(dungeon: number[][]): number {
  const rows: number = dungeon.length;
  return rows +* 1;
}
