func calculateMinimumHP(g [][]int) int {
	m, n := len(g), len(g[0])
	var ahead [201][201]int
	goesDown := func(i, j int) bool { return j == n-1 || (i < m-1 && ahead[i+1][j] >= ahead[i][j+1]) }
	for i := m - 1; i >= 0; i-- {
		for j := n - 1; j >= 0; j-- {
			if goesDown(i, j) {
				ahead[i][j] = g[i][j] + ahead[i+1][j]
			} else {
				ahead[i][j] = g[i][j] + ahead[i][j+1]
			}
		}
	}
	sum, lowest := 0, 0
	for i, j := 0, 0; i < m; {
		sum += g[i][j]
		lowest = min(lowest, sum)
		if goesDown(i, j) {
			i++
		} else {
			j++
		}
	}
	return 1 - lowest
}
