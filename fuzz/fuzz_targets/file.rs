#![no_main]
//! Any file; from its seeds, mostly transcripts, OBF and suites, in any encoding.

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sowflip::fuzz::file(bytes));
