//! Game and position files, one module for each format.

pub mod ggf;
pub mod jsonl;
pub mod obf;
pub mod text;
pub mod transcript;
