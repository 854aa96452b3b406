//! The public API, against oracles that share no code with it.

mod classic;
