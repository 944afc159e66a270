//! Errors and warnings about a game that is being read.

use anyhow::Error;

use crate::engine::Variant;

/// What is wrong with a game, and where.
pub struct ReadError<'a> {
    pub error: Error,
    /// A slice of the game's text. Its address gives the line number for the message.
    pub at: Option<&'a str>,
    /// Counted from 1, among the moves that the file has.
    pub move_number: Option<usize>,
}

impl From<Error> for ReadError<'_> {
    fn from(error: Error) -> Self {
        Self { error, at: None, move_number: None }
    }
}

impl<'a> ReadError<'a> {
    pub fn at(at: &'a str, error: Error) -> Self {
        Self { error, at: Some(at), move_number: None }
    }
}

/// What the user should be told about a game, apart from an error.
pub enum Notice<'a> {
    /// It is about the whole file, so it is not repeated for later games.
    OncePerFile(String),
    OnThisGame(ReadError<'a>),
    /// The game does not name its variant, and is legal in each of these.
    CouldBe(Vec<&'static Variant>),
}
