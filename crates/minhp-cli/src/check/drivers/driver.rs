// No module of this crate: it is included at the end of a solution, with OWNER replaced by the type
// or module that has the function.

// What is imported by `*` yields to the solution's own names.
mod minhp_prelude {
    pub use std::cmp::{self, max, min, Ordering, Reverse};
    pub use std::collections::*;
    pub use std::mem;
    pub struct Solution;
}
use minhp_prelude::*;

fn minhp_drive() {
    let cases = ::std::fs::read_to_string("cases").unwrap();
    let mut words = cases.split_whitespace();
    let mut next = || words.next().unwrap().parse::<i32>().unwrap();
    let mut answers = ::std::fs::OpenOptions::new()
        .append(true)
        .open("answers")
        .unwrap();
    let mut write =
        |line: &str| ::std::io::Write::write_all(&mut answers, line.as_bytes()).unwrap();
    write("ready\n");
    for _ in 0..next() {
        let rows = next();
        let cols = next();
        let grid: Vec<Vec<i32>> = (0..rows)
            .map(|_| (0..cols).map(|_| next()).collect())
            .collect();
        write(&format!("{}\n", OWNER::calculate_minimum_hp(grid)));
    }
}

fn main() {
    let thread = ::std::thread::Builder::new()
        .name("solution".into())
        .stack_size(128 << 20)
        .spawn(minhp_drive)
        .unwrap();
    let has_panicked = thread.join().is_err();
    ::std::process::exit(if has_panicked { 101 } else { 0 });
}
