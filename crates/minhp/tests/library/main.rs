//! The public API, against oracles that share no code with it.

mod brute;
mod classic;
mod levels;
#[cfg(feature = "read")]
mod read;
