//! The public API, against oracles that share no code with it.

mod brute;
mod budget;
mod classic;
#[cfg(all(feature = "draw", feature = "read"))]
mod draw;
#[cfg(feature = "read")]
mod hard;
#[cfg(feature = "read")]
mod items;
mod levels;
#[cfg(feature = "read")]
mod reach;
#[cfg(feature = "read")]
mod read;
mod relaxation;

/// How many random levels a test tries.
fn rounds() -> usize {
    std::env::var("MINHP_TEST_ROUNDS").map_or(3_000, |rounds| rounds.parse().unwrap())
}
