//! What all parsers share.
//!
//! `text` decodes a file into lines, and the `cursor` collects the lines of one game. A parser turns that text into a
//! `parsed_game`, whose moves and `variations` are then checked against the rules. `words` and `labels` serve text
//! that has no format, and `json` the formats that are JSON.

pub mod cursor;
pub mod error;
pub mod json;
pub mod labels;
pub mod parsed_game;
pub mod text;
pub mod variations;
pub mod words;

// These limits bound the memory and time that one game can take. Real games stay far below them.
pub const MAX_GAME_BYTES: usize = 1 << 20;
pub const MAX_MOVES: usize = 5000;
pub const MAX_NESTING: usize = 1000;
