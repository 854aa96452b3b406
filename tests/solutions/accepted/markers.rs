use anyhow::Result;
use leetgo_rs::*;
struct Solution;
// @lc code=begin
impl Solution {
    pub fn calculate_minimum_hp(d: Vec<Vec<i32>>) -> i32 {
        let n = d[0].len(); let mut dp = vec![i32::MAX; n + 1]; dp[n - 1] = 1;
        for r in d.iter().rev() { for j in (0..n).rev() { dp[j] = 1.max(dp[j].min(dp[j + 1]) - r[j]); } }
        dp[0]
    }
}
// @lc code=end
fn main() -> Result<()> { Ok(()) }
