#![no_main]
//! PGN and OGN: the opening tag keeps the fuzzer in their parser.

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sowflip::fuzz::file(&[b"[Round \"1\"]\n", bytes].concat()));
