//! The pieces of notation that several formats share.

pub mod date;
pub mod fen;
pub mod moves;
pub mod result_text;
pub mod time;
