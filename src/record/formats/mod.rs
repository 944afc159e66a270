//! A module for each file format, and [`Format::write`], which chooses the writer.
//!
//! `wthor`, `quest` and `egaroucid` are only read. `brackets` is the syntax that SGF and GGF share, and `losses` says
//! what a format cannot hold.

pub mod brackets;
pub mod egaroucid;
pub mod ggf;
pub mod jsonl;
mod losses;
pub mod pgn;
pub mod quest;
pub mod sgf;
mod transcript;
pub mod wthor;

use anyhow::{Result, bail, ensure};

use super::model::{Format, Record};
use super::notation::moves::Family;

impl Format {
    /// Appends a game to `out`. On an error, `out` is unchanged. `id` is used if the record has no ID of its own.
    pub(crate) fn write(self, record: &Record, id: u64, out: &mut String) -> Result<()> {
        let length = out.len();
        self.append(record, id, out).inspect_err(|_| out.truncate(length))
    }

    fn append(self, record: &Record, id: u64, out: &mut String) -> Result<()> {
        let variant = record.variant();
        // Kalah spells its moves as Oware does, but no format for Oware can hold it.
        let family = Family::of(variant).filter(|family| family.name() == variant.game);
        match (self, family) {
            (Self::Jsonl, _) => jsonl::write(record, id, out),
            (Self::Transcript, family) => {
                let can_be_guessed = family.is_some_and(|family| family.variants().any(|known| known == variant));
                ensure!(can_be_guessed, "a transcript cannot say that a game is {}; write jsonl", variant.name);
                transcript::write(record, out)
            }
            (Self::Ggf, Some(Family::Othello)) => ggf::write(record, out),
            (Self::Sgf, Some(Family::Othello)) => sgf::write(record, out),
            (Self::Pgn, Some(Family::Othello)) => pgn::write(record, Family::Othello, out),
            (Self::Ogn, Some(Family::Oware)) => pgn::write(record, Family::Oware, out),
            (Self::Ggf | Self::Sgf | Self::Pgn | Self::Ogn, _) => {
                let suitable = match family {
                    Some(Family::Othello) => "pgn or jsonl",
                    Some(Family::Oware) => "ogn or jsonl",
                    None => "jsonl",
                };
                bail!("{} cannot hold a game of {}; write {suitable}", self.name().to_uppercase(), variant.game)
            }
        }
    }
}
