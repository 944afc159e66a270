#![no_main]
//! WTHOR: the date in the header keeps the fuzzer in its parser.

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sowflip::fuzz::file(&[b"\x14\x18\x01\x01", bytes].concat()));
