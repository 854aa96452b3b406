func calculateMinimumHP(dungeon [][]int) int {
	n := len(dungeon[0])
	need := make([]int, n+1)
	for j := range need {
		need[j] = math.MaxInt32
	}
	need[n-1] = 1
	for i := len(dungeon) - 1; i >= 0; i-- {
		for j := n - 1; j >= 0; j-- {
			need[j] = max(1, min(need[j], need[j+1])-dungeon[i][j])
		}
	}
	return need[0]
}
