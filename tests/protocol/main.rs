//! The engine as its users meet it: through the real binary.
//!
//! Nothing here depends on speed, on a heuristic value, or on which move a search prefers.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod books;
mod clocks;
mod drills;
mod everywhere;
mod gtp;
mod guis;
mod house_rules;
mod kalah;
mod lifecycle;
mod manual;
mod native;
mod nboard;
mod openings;
mod people;
mod plain_solver;
mod playing;
#[cfg(unix)]
mod prompt;
mod proofs;
mod rules;
mod searching;
mod solving;
mod studies;
mod tablebases;
mod trees;
mod uci;

const VARIANTS: [&str; 7] = ["othello", "othello6", "othello4", "oware", "abapa", "kalah", "othello10"];

/// After these Othello moves Black must pass, and White can then play e3.
const BEFORE_A_PASS: &str = "d3c3b3b2f5a3a1c1";

/// An Othello game that Black wins by 13 discs to none.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

/// A time limit that no test reaches.
const ENDLESS_MOVETIME: &str = "setoption movetime 86400000";
