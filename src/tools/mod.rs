//! The program: all that touches files, processes, signals or the terminal.

mod arena;
pub mod cli;
mod files;
mod gui;
mod machine;
mod os;
mod pages;
mod terminal;
#[cfg(feature = "train")]
mod train;
mod web;
