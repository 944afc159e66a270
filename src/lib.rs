//! Sowflip, an engine for Othello and Oware.
//!
//! Programs use it through its line protocol and subcommands; see `protocol.md`. The library
//! offers only [`run`], so that all inside it stays free to change. To read the source, start
//! with `docs/architecture.md`.

mod app;
mod engine;
mod game;
mod games;
mod network;
mod protocol;
mod record;
mod search;
mod study;
mod support;
#[cfg(feature = "train")]
mod train;

pub use app::cli::run;

/// Entry points for `fuzz/`, which no ordinary build has.
#[cfg(fuzzing)]
pub mod fuzz {
    pub use crate::protocol::fuzz::{native, nboard, uci};
    pub use crate::record::fuzz::file;
}
