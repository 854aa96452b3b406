function calculateMinimumHP(d) {
  const rows = d.length;
  return d[rows][0];
}
