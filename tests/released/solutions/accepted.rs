impl Solution {
    pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 {
        let n = dungeon[0].len();
        let mut need = vec![i32::MAX; n + 1];
        need[n - 1] = 1;
        for row in dungeon.iter().rev() {
            for j in (0..n).rev() {
                need[j] = max(1, min(need[j], need[j + 1]) - row[j]);
            }
        }
        println!("{need:?}");
        need[0]
    }
}
