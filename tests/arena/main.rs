//! Matches, reports, events and play at the terminal, through the real binary.
//!
//! Nothing here depends on speed, on which move a search prefers, or on who wins between engines of similar strength.

#[path = "../common/mod.rs"]
mod common;

// `scratch` compiles this as a program of its own. It is listed here so that rustfmt and Clippy see it.
#[allow(dead_code)]
mod mock_engine;
mod scratch;

mod adjudication;
mod check;
#[cfg(target_os = "linux")]
mod children;
mod duplicates;
mod event_mishaps;
mod event_mistakes;
#[cfg(unix)]
mod event_people;
mod events;
mod faults;
mod game_lines;
mod limits;
mod matches;
mod names;
mod openings;
mod peers;
#[cfg(unix)]
mod play;
mod position_files;
mod reports;
mod resuming;
#[cfg(target_os = "linux")]
mod stopping;
#[cfg(target_os = "linux")]
mod suspending;
mod tournaments;

/// After these Othello moves Black must pass, and White can then play e3.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

/// A whole game on 4×4, without a pass, that White wins by 11 discs to 3.
#[cfg(unix)]
const SHORT_GAME: [&str; 10] = ["b1", "a1", "a2", "c1", "d4", "a3", "d1", "b4", "a4", "c4"];
