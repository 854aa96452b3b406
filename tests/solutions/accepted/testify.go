package lc
import (
"testing"
"math"
"github.com/stretchr/testify/assert"
)
func calculateMinimumHP(d [][]int) int {
	m, n := len(d), len(d[0])
	dp := make([]int, n+1)
	for j := range dp { dp[j] = math.MaxInt32 }
	dp[n-1] = 1
	for i := m - 1; i >= 0; i-- { for j := n - 1; j >= 0; j-- { dp[j] = max(1, min(dp[j], dp[j+1])-d[i][j]) } }
	return dp[0]
}
func TestX(t *testing.T){ assert.Equal(t,1,calculateMinimumHP([][]int{{0}})) }
