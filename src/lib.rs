//! Sowflip, an engine for Othello and Oware.
//!
//! Programs use it through its line protocol and subcommands; see `protocol.md`. The library
//! offers only [`run`], so that all inside it stays free to change. To read the source, start
//! with `docs/architecture.md`.

mod arena;
mod cli;
mod columns;
mod console;
mod editor;
mod engine;
mod files;
mod game;
mod game_files;
mod lines;
mod network;
mod os;
mod othello;
mod oware;
mod progress;
mod protocol;
mod random;
mod record;
mod search;
mod simd;
mod tablebase_file;
mod text;
mod threads;
#[cfg(feature = "train")]
mod train;

pub use cli::run;

/// Entry points for `fuzz/`, which no ordinary build has.
#[cfg(fuzzing)]
pub mod fuzz {
    pub use crate::protocol::fuzz::{native, nboard, uci};
    pub use crate::record::fuzz::file;
}
