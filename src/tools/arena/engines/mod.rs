//! Engines as players. An engine has a `config`, runs as a child `process`, and is spoken to by a protocol's `client`.
//! The `player` joins these together for the referee. After a fault, `diagnosis` reads the `transcript` for its cause.

mod client;
pub mod config;
mod diagnosis;
pub mod exchange_log;
pub mod names;
pub(super) mod player;
pub mod process;
mod quirks;
pub(super) mod time_usage;
pub(super) mod transcript;
