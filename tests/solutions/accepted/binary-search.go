package leetcode

import "fmt"

func max(a, b int) int {
	if a > b {
		return a
	}
	return b
}

func calculateMinimumHP(g [][]int) int {
	return sort.Search(400000, func(start int) bool {
		best := make([]int, len(g[0])+1)
		best[1] = start
		for _, row := range g {
			for j, room := range row {
				if best[j+1] = max(best[j], best[j+1]); best[j+1] > 0 {
					best[j+1] = max(0, best[j+1]+room)
				}
			}
		}
		return best[len(g[0])] > 0
	})
}

func main() { fmt.Println(calculateMinimumHP([][]int{{0}})) }
