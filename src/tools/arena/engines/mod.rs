//! Other programs as players: an `entrant` describes one, which runs as a `process` behind a `client`.

pub(super) mod client;
pub mod entrant;
pub mod exchange_log;
pub(super) mod pace;
pub mod process;
mod quirks;
