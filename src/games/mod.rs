//! The games, a folder each: rules, notation, what the network sees, and a solver or a tablebase.

pub mod othello;
pub mod oware;
