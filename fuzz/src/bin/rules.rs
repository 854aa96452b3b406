#![no_main]

use minhp::read::{Input, read_rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(read_rules(&Input::from_bytes("fuzz", bytes))));
