#![no_main]
//! Reads a file of any format and encoding. The seeds steer it to transcripts, OBF and Oware suites.

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sowflip::fuzz::file(bytes));
