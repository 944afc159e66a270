//! Game records: how they are held, read and written. Each module below imports only those listed before it.
//!
//! - `model`: the [`Record`] itself, which is a tree of moves with the players, the result and the clocks.
//! - `notation`: how files spell moves, positions, results, dates and times.
//! - `parsing`: what all parsers share. A parser fills in a `ParsedGame`, and replaying its moves gives a record.
//! - `diagrams` and `find`: games in text that has no format, such as a pasted board or a forum post.
//! - `formats`: a parser and a writer for each file format.
//! - `reader`: reads any file game by game, and recognises each game's format by how the game begins.
//! - `filter`: chooses games by player, event and date.
//! - `saving` and `snapshot`: a record as the text of a file, and as the state that a GUI stores.

mod diagrams;
mod filter;
mod find;
mod formats;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod model;
mod notation;
mod parsing;
mod reader;
mod saving;
mod snapshot;

pub use filter::{Chosen, GameFilter, Name, Selection};
pub use formats::wthor::holds_names as holds_wthor_names;
pub use formats::{ggf, jsonl};
pub use model::{
    ADJUDICATED, Decision, Details, Extent, Fingerprint, Format, NodeId, RESIGN, ROOT, Record, STATED, Seats, TIME,
    Tag, UNKNOWN_NAME, strength_in_name, thinking,
};
pub use notation::date::Period;
pub use parsing::parsed_game::VariantHint;
pub use parsing::text;
pub use reader::{ReadItem, Reader};
