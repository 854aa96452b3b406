//! The public API, against oracles that share no code with it.

mod brute;
mod classic;
#[cfg(all(feature = "draw", feature = "read"))]
mod draw;
mod levels;
#[cfg(feature = "read")]
mod read;
