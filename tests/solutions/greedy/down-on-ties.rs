impl Solution {
    pub fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 {
        let (m, n, mut i, mut j) = (g.len(), g[0].len(), 0, 0);
        let (mut sum, mut lowest) = (0, 0);
        while i < m {
            sum += g[i][j];
            lowest = lowest.min(sum);
            if j + 1 == n || (i + 1 < m && g[i + 1][j] >= g[i][j + 1]) { i += 1 } else { j += 1 }
        }
        1 - lowest
    }
}
