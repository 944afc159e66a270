//! The formats that are written.

use anyhow::{Result, bail, ensure};

use super::moves::Family;
use super::{Record, ggf, jsonl, pgn, sgf, transcript};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Jsonl,
    Transcript,
    Ggf,
    Pgn,
    Sgf,
    Ogn,
}

impl Format {
    pub fn holds_comments(self) -> bool {
        !matches!(self, Self::Transcript | Self::Ggf)
    }

    /// Adds a game to `out`, or nothing if this format cannot hold it. `id` serves a game that has none.
    pub fn write(self, record: &Record, id: u64, out: &mut String) -> Result<()> {
        let variant = record.game.variant();
        let only = |family: Family| {
            let (format, game) = (format!("{self:?}").to_uppercase(), variant.game);
            let other = if family == Family::Othello { "ogn" } else { "pgn" };
            bail!("{format} cannot hold a game of {game}; write {other} or jsonl")
        };
        match (self, Family::of(variant)) {
            (Self::Jsonl, _) => jsonl::write(record, id, out),
            (Self::Transcript, family) => {
                ensure!(family.is_some(), "a transcript cannot hold a game of {}", variant.game);
                transcript::write(record, out)
            }
            (Self::Ggf, Some(Family::Othello)) => ggf::write(record, out),
            (Self::Sgf, Some(Family::Othello)) => sgf::write(record, out),
            (Self::Pgn, Some(family @ Family::Othello)) | (Self::Ogn, Some(family @ Family::Oware)) => {
                pgn::write(record, family, out)
            }
            (Self::Ogn, _) => only(Family::Oware),
            (Self::Ggf | Self::Sgf | Self::Pgn, _) => only(Family::Othello),
        }
    }
}
