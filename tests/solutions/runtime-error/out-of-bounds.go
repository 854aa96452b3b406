func calculateMinimumHP(d [][]int) int {
	rows := len(d)
	return d[rows][0]
}
