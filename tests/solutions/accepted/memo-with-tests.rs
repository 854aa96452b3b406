//! 174. Dungeon Game
use std::collections::HashMap;

pub struct Solution;

impl Solution {
    pub fn calculate_minimum_hp(g: Vec<Vec<i32>>) -> i32 {
        fn need(g: &[Vec<i32>], at: (usize, usize), memo: &mut HashMap<(usize, usize), i32>) -> i32 {
            let Some(room) = g.get(at.0).and_then(|row| row.get(at.1)) else {
                return if at == (g.len() - 1, g[0].len()) { 1 } else { 1 << 29 };
            };
            if !memo.contains_key(&at) {
                let next = need(g, (at.0 + 1, at.1), memo).min(need(g, (at.0, at.1 + 1), memo));
                memo.insert(at, 1.max(next - room));
            }
            memo[&at]
        }
        need(&g, (0, 0), &mut HashMap::new())
    }
}

fn main() {}

#[test]
fn one_room() {
    assert_eq!(Solution::calculate_minimum_hp(vec![vec![0]]), 1);
}
