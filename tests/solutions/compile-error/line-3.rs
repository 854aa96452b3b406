impl Solution {
    pub fn calculate_minimum_hp(d: Vec<Vec<i32>>) -> i32 {
        missing
    }
}
