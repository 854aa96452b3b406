//! A hint is true or absent. The solutions here count their steps in place of time.

use std::cell::Cell;
use std::convert::Infallible;
use std::time::Duration;

use minhp::words::Language;
use minhp_check::grids::Judge;
use minhp_check::rooms::{self, Rooms};
use minhp_check::{Checker, Counterexample, Reply, Runner};

const STEPS_A_SECOND: f64 = 1e6;

/// Given a grid, the number of grids before it in this run, and its steps, it answers or runs out.
struct Solution<F>(F);

impl<F: Fn(&Rooms, usize, &mut u64) -> Option<i64>> Runner for Solution<F> {
    type Error = Infallible;

    fn run(
        &self,
        grids: &[&Rooms],
        limit: Duration,
        take: &mut dyn FnMut(usize, Reply) -> bool,
    ) -> Result<(), Infallible> {
        for (index, grid) in grids.iter().enumerate() {
            let mut steps = (limit.as_secs_f64() * STEPS_A_SECOND) as u64;
            let answer = self.0(grid, index, &mut steps);
            if !take(index, answer.map_or(Reply::TooSlow, Reply::Number)) || answer.is_none() {
                break;
            }
        }
        Ok(())
    }
}

fn check(
    judge: Judge,
    solution: impl Fn(&Rooms, usize, &mut u64) -> Option<i64>,
) -> Option<Counterexample> {
    let checker = Checker {
        judge,
        ..Checker::new(|| Duration::ZERO)
    };
    let Ok(found) = checker.check(&Solution(solution), || {});
    found
}

/// All that is said after the verdict.
fn hints(solution: impl Fn(&Rooms, usize, &mut u64) -> Option<i64>) -> String {
    check(Judge::Leetcode, solution)
        .unwrap()
        .lines(Language::English)[1..]
        .join("\n")
}

/// The recursion on the need less 1, with a memo that keeps only what `is_kept`.
fn recursive(grid: &Rooms, steps: &mut u64, is_kept: fn(i64) -> bool) -> Option<i64> {
    type Memo = Vec<Vec<Option<i64>>>;
    fn loss(
        grid: &Rooms,
        (row, col): (usize, usize),
        memo: &mut Memo,
        steps: &mut u64,
        is_kept: fn(i64) -> bool,
    ) -> Option<i64> {
        *steps = steps.checked_sub(1)?;
        if let Some(known) = memo[row][col].filter(|&known| is_kept(known)) {
            return Some(known);
        }
        let mut least = None;
        for next in [(row + 1, col), (row, col + 1)] {
            if next.0 < grid.len() && next.1 < grid[0].len() {
                let after = loss(grid, next, memo, steps, is_kept)?;
                least = Some(after.min(least.unwrap_or(after)));
            }
        }
        memo[row][col] = Some((least.unwrap_or(0) - i64::from(grid[row][col])).max(0));
        memo[row][col]
    }
    let memo = &mut vec![vec![None; grid[0].len()]; grid.len()];
    Some(loss(grid, (0, 0), memo, steps, is_kept)? + 1)
}

fn right_at_a_cost(grid: &Rooms, steps: &u64, cost: usize) -> Option<i64> {
    (cost as u64 <= *steps).then(|| rooms::answer(grid))
}

#[test]
fn each_kind_of_slowness_gets_its_own_hint() {
    assert!(
        check(Judge::Leetcode, |grid, _, steps| recursive(
            grid,
            steps,
            |_| true
        ))
        .is_none()
    );
    let no_memo = hints(|grid, _, steps| recursive(grid, steps, |_| false));
    assert!(no_memo.contains("far more routes"), "{no_memo}");
    let misses_zero = hints(|grid, _, steps| recursive(grid, steps, |loss| loss != 0));
    assert!(misses_zero.contains("not yet filled"), "{misses_zero}");
    let each_health = hints(|grid, _, steps| {
        right_at_a_cost(
            grid,
            steps,
            rooms::count(grid) * rooms::answer(grid) as usize,
        )
    });
    assert!(
        each_health.contains("depends on the values"),
        "{each_health}"
    );
    let copies = hints(|grid, _, steps| right_at_a_cost(grid, steps, rooms::count(grid).pow(2)));
    assert!(copies.contains("for each room"), "{copies}");
}

#[test]
fn a_loop_that_never_ends_gets_no_hint() {
    assert_eq!(
        hints(|grid, _, _| (grid[0].len() < 128).then(|| rooms::answer(grid))),
        ""
    );
}

#[test]
fn only_oblongs_show_swapped_sides() {
    let wrong_if = |is_wrong: fn(usize, usize) -> bool| {
        hints(|grid, _, _| {
            Some(
                rooms::answer(grid)
                    * if is_wrong(grid.len(), grid[0].len()) {
                        3
                    } else {
                        1
                    },
            )
        })
    };
    assert!(wrong_if(|rows, cols| rows < cols).contains("swapped"));
    assert!(!wrong_if(|rows, cols| rows == 1 && cols > 1).contains("swapped"));
}

#[test]
fn chance_is_not_taken_for_state() {
    let stateful = hints(|grid, before, _| Some(rooms::answer(grid) + i64::from(before == 9)));
    assert!(stateful.contains("state is kept"));
    let calls = Cell::new(0);
    let unsteady = hints(|grid, _, _| {
        Some(rooms::answer(grid) + i64::from(calls.replace(calls.get() + 1) == 9))
    });
    assert!(unsteady.contains("not when tried again"));
}

#[test]
#[ignore = "slow: `scripts/test --all` runs it"]
fn only_spoj_has_sides_beyond_200() {
    let small_arrays = |grid: &Rooms, _, _: &mut u64| {
        Some(if grid[0].len() > 205 {
            0
        } else {
            rooms::answer(grid)
        })
    };
    assert!(check(Judge::Leetcode, small_arrays).is_none());
    assert_eq!(
        check(Judge::Spoj, small_arrays).unwrap().grid,
        [[0; 206]; 2]
    );
}
