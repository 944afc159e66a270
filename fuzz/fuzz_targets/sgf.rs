#![no_main]
//! SGF: the opening keeps the fuzzer in its parser.

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sowflip::fuzz::file(&[b"(;GM[2]", bytes].concat()));
