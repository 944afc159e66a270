#![no_main]
//! GGF: the opening keeps the fuzzer in its parser.

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sowflip::fuzz::file(&[b"(;GM[Othello]", bytes].concat()));
