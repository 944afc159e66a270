//! Matches and events, in layers: `engines` are child processes and the clients that speak to them,
//! the `referee` runs one game, and on top stand `matches` and an `event`, with their `results`.

pub mod analyst;
pub mod engines;
pub mod event;
pub mod interruption;
mod journal;
pub mod matches;
pub mod referee;
pub mod results;
mod suspension;
