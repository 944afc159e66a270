//! The program: all that touches files, processes, signals or the terminal.

mod arena;
pub mod cli;
pub mod files;
pub mod os;
mod pages;
pub mod stdio;
pub mod tablebases;
pub mod terminal;
