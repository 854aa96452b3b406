// Shares a package with the solution, so its imports take names that the solution will not declare.
package main

import (
	minhpBufio "bufio"
	minhpOs "os"
	minhpDebug "runtime/debug"
	minhpStrconv "strconv"
)

func main() {
	minhpDebug.SetMaxStack(128 << 20)
	file, _ := minhpOs.Open("cases")
	answers, _ := minhpOs.OpenFile("answers", minhpOs.O_WRONLY|minhpOs.O_APPEND, 0)
	cases := minhpBufio.NewScanner(file)
	cases.Split(minhpBufio.ScanWords)
	next := func() int {
		cases.Scan()
		number, _ := minhpStrconv.Atoi(cases.Text())
		return number
	}
	answers.WriteString("ready\n")
	for count := next(); count > 0; count-- {
		grid := make([][]int, next())
		cols := next()
		for row := range grid {
			grid[row] = make([]int, cols)
			for col := range grid[row] {
				grid[row][col] = next()
			}
		}
		answer := int64(calculateMinimumHP(grid))
		answers.WriteString(minhpStrconv.FormatInt(answer, 10) + "\n")
	}
}
