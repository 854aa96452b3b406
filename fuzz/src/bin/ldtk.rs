#![no_main]

use minhp::read::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| minhp_fuzz::read(bytes, &[Format::Ldtk]));
