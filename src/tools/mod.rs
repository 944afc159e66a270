//! The `sowflip` program: everything that touches files, processes, signals, the network or the terminal.
//!
//! Nothing outside this folder imports it, apart from the entry point, so a reader of the engine can skip it.
//!
//! - `cli` parses the command line, and has a module for each subcommand. Start there.
//! - `arena` plays matches and events between engines, and computes their statistics.
//! - `gui` is the local web server behind the board in the browser.
//! - `train` trains the evaluation networks. Only the feature `train` builds it.
//! - `files` reads and writes games, books and tablebases on disk.
//! - `terminal` has line editing, the coloured board and progress bars.
//! - `pages` writes self-contained HTML reports, and `web` embeds the browser's files for it and for `gui`.
//! - `machine` gives an engine access to this machine's books and tablebases.
//! - `library` is the part of the public API that reads files.
//! - `own_program` knows how to start Sowflip again.
//! - `os` holds what differs between operating systems.

mod arena;
pub mod cli;
mod files;
mod gui;
mod library;
mod machine;
mod os;
pub mod own_program;
mod pages;
mod terminal;
#[cfg(feature = "train")]
mod train;
mod web;
