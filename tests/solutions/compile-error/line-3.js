function calculateMinimumHP(d) {
  const need = 1;
  return need +;
}
