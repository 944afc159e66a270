//! A match: the `runner` plays the `schedule` of a `plan` from `openings`, into a `folder`.

pub mod folder;
pub mod names;
pub mod openings;
pub mod plan;
pub mod runner;
pub mod schedule;
