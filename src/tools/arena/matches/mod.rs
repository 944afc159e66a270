//! A match between engines.
//!
//! A `plan` holds the match's settings, and determines its `schedule` of games. The `runner` plays those games and
//! stores them in a `folder`. For a report, `merge` reads one or more folders back.

pub mod folder;
pub mod merge;
pub mod page;
pub mod plan;
pub mod runner;
pub mod schedule;
