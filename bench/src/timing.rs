//! Times rivals in turn, so that a slow moment of the machine hits them alike.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 9;
const SECONDS_PER_SAMPLE: f64 = 0.03;

/// A result, and the seconds that one call took to give it.
#[derive(Clone, Copy)]
pub struct Timed<T = i64> {
    pub result: T,
    pub seconds: f64,
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let start = Instant::now();
    let result = work();
    let seconds = start.elapsed().as_secs_f64();
    Timed { result, seconds }
}

pub struct Rival<'a> {
    /// The result that it must give.
    pub expected: i64,
    /// Makes the given number of calls.
    pub sample: Box<dyn FnMut(usize) -> Timed + 'a>,
}

impl<'a> Rival<'a> {
    pub fn new(expected: i64, mut call: impl FnMut() -> i64 + 'a) -> Self {
        let sample = Box::new(move |calls| {
            let mut result = 0;
            let start = Instant::now();
            for _ in 0..calls {
                result = black_box(call());
            }
            let seconds = start.elapsed().as_secs_f64() / calls as f64;
            Timed { result, seconds }
        });
        Self { expected, sample }
    }
}

/// The best seconds a call for each rival.
pub fn race<const N: usize>(mut rivals: [Rival<'_>; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (rival, best) in rivals.iter_mut().zip(&mut best) {
            let calls = (SECONDS_PER_SAMPLE / *best) as usize + 1;
            let sample = (rival.sample)(calls);
            assert_eq!(sample.result, rival.expected, "a wrong answer");
            *best = best.min(sample.seconds);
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
