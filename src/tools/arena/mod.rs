//! Matches between engines, in the manner of cutechess-cli, and events that people can play in too.
//!
//! From the bottom up:
//! - `referee` plays one game between two players.
//! - `engines` runs other programs as players.
//! - `openings` supplies the positions that a match's games start from.
//! - `results` turns finished games into Elo, ratings and an SPRT.
//! - `migration` keeps the folders of earlier releases usable.
//! - `matches` and `event` schedule games, and store them in a `journal`.
//! - `check` tests whether an engine will survive them.

pub mod check;
pub mod engines;
pub mod event;
pub mod internal_engine;
pub mod interrupt;
mod journal;
pub mod matches;
pub mod migration;
pub mod openings;
mod player_name;
pub mod referee;
pub mod results;
mod suspension;
