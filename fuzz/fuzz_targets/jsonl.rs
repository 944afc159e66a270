#![no_main]
//! JSON lines: the opening keeps the fuzzer in their parser.

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sowflip::fuzz::file(&[b"{\"format\":1,", bytes].concat()));
