//! A match: the `runner` plays a `schedule` of games from `openings`, into a `folder`.

pub mod folder;
pub mod openings;
pub mod runner;
pub mod schedule;
