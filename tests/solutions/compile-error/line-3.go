package solution
func calculateMinimumHP(d [][]int) int {
	return missing
}
