//! The library's one error.

use std::fmt;

/// Why something was refused. Its text is one line, and names the token that was wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// No variant has that name.
    Variant,
    /// The text is not a position of the variant.
    Position,
    /// The move is not one, or is not legal here.
    Move,
    /// There is no such option, or it cannot take that value.
    Option,
    /// The game is over, so there is nothing to think about.
    GameOver,
    /// A proof, a review or a batch was stopped before it was complete, or a proof met a limit.
    Stopped,
    /// A game cannot be read, or the format cannot hold it.
    Record,
    /// The system refused memory.
    Memory,
    /// A file cannot be opened.
    File,
    /// No side of the variant has that name.
    Side,
    /// A name or a date cannot be used to choose games.
    Filter,
    /// A drill has nothing to ask, or its progress cannot be read.
    Drill,
}

impl Error {
    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl ErrorKind {
    pub(super) fn into_error(self, cause: impl fmt::Display) -> Error {
        Error { kind: self, message: format!("{cause:#}") }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) trait WithKind<T> {
    fn with_kind(self, kind: ErrorKind) -> Result<T, Error>;
}

impl<T> WithKind<T> for anyhow::Result<T> {
    fn with_kind(self, kind: ErrorKind) -> Result<T, Error> {
        self.map_err(|cause| kind.into_error(cause))
    }
}
