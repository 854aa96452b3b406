#![no_main]

use minhp::read::{Reader, check_fast_path};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_fast_path(bytes, &Reader::new().threads(1));
});
