//! The formats that are written.

use anyhow::{Result, anyhow};

use crate::support::text::unknown_name_message;

/// A format in which games are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A line of JSON, which holds any game.
    Jsonl,
    /// The moves alone, as in `f5d6c3`.
    Transcript,
    /// The Generic Game Format, for Othello.
    Ggf,
    /// Portable Game Notation, for Othello.
    Pgn,
    /// The Smart Game Format, for Othello.
    Sgf,
    /// Oware Game Notation.
    Ogn,
}

impl Format {
    pub(crate) const ALL: [Self; 6] = [Self::Jsonl, Self::Transcript, Self::Ggf, Self::Pgn, Self::Sgf, Self::Ogn];

    pub(crate) fn name(self) -> &'static str {
        ["jsonl", "transcript", "ggf", "pgn", "sgf", "ogn"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Result<Self> {
        let names = Self::ALL.map(Self::name);
        let found = Self::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            anyhow!(unknown_name_message("format", name, names, &format!("the formats are {}", names.join(", "))))
        })
    }

    /// The formats that hold variations are also those that hold comments.
    pub(crate) fn holds_variations(self) -> bool {
        !matches!(self, Self::Transcript | Self::Ggf)
    }

    /// The format whose tag names this one uses. OGN uses those of PGN.
    pub(crate) fn tag_format(self) -> Self {
        if self == Self::Ogn { Self::Pgn } else { self }
    }
}
