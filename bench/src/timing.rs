//! Times rivals in turn, so that a slow moment of the machine hits them alike.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 9;
const SECONDS_PER_SAMPLE: f64 = 0.03;

/// Makes the given number of calls; returns the last result, and the seconds for one call.
pub type Sampler<'a> = Box<dyn FnMut(usize) -> (i64, f64) + 'a>;

pub fn sampler<'a>(mut call: impl FnMut() -> i64 + 'a) -> Sampler<'a> {
    Box::new(move |calls| {
        let (start, mut result) = (Instant::now(), 0);
        for _ in 0..calls {
            result = black_box(call());
        }
        (result, start.elapsed().as_secs_f64() / calls as f64)
    })
}

/// The best seconds a call for each rival, which comes with the result that it must give.
pub fn race<const N: usize>(mut rivals: [(i64, Sampler<'_>); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for ((expected, sample), best) in rivals.iter_mut().zip(&mut best) {
            let (result, seconds) = sample((SECONDS_PER_SAMPLE / *best) as usize + 1);
            assert_eq!(result, *expected, "a wrong answer");
            *best = best.min(seconds);
        }
    }
    best
}

pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        ..1.0 => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

pub fn print_header() {
    println!("| case | minhp | peer | peer's time | minhp's speed |\n|---|---|---|---|---|");
}

/// One row of the report, from the seconds that minhp and its peer took.
pub fn print_row(case: &str, ours: f64, peer: &str, theirs: f64) {
    let ratio = theirs / ours;
    println!(
        "| {case} | {} | {peer} | {} | {ratio:.2}x |",
        duration(ours),
        duration(theirs)
    );
}
