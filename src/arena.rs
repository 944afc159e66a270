//! Matches and events, in four layers: a child `process`, a `client` that speaks its dialect,
//! the `referee` of one game, and on top the match `runner` or an `event`.

mod client;
pub mod entrant;
pub mod event;
pub mod exchange_log;
mod fault;
pub mod folder;
pub mod interruption;
mod journal;
pub mod merge;
pub mod openings;
pub mod process;
mod referee;
pub mod runner;
pub mod schedule;
pub mod sprt;
mod statistics;
pub mod summary;
pub mod tally;
