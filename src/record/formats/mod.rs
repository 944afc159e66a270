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
    /// Adds a game to `out`, or nothing if this format cannot hold it. `id` serves a game that has none.
    pub(crate) fn write(self, record: &Record, id: u64, out: &mut String) -> Result<()> {
        let length = out.len();
        self.append(record, id, out).inspect_err(|_| out.truncate(length))
    }

    fn append(self, record: &Record, id: u64, out: &mut String) -> Result<()> {
        let variant = record.variant();
        let family = Family::of(variant).filter(|family| family.name() == variant.game);
        let refuse = || {
            let other = family.map_or("", |family| ["pgn or ", "ogn or "][family as usize]);
            bail!("{} cannot hold a game of {}; write {other}jsonl", self.name().to_uppercase(), variant.game)
        };
        match (self, family) {
            (Self::Jsonl, _) => jsonl::write(record, id, out),
            (Self::Transcript, family) => {
                let is_told_by_moves = family.is_some_and(|family| family.variants().any(|known| known == variant));
                ensure!(is_told_by_moves, "a transcript cannot say that a game is {}; write jsonl", variant.name);
                transcript::write(record, out)
            }
            (Self::Ggf, Some(Family::Othello)) => ggf::write(record, out),
            (Self::Sgf, Some(Family::Othello)) => sgf::write(record, out),
            (Self::Pgn, Some(family @ Family::Othello)) | (Self::Ogn, Some(family @ Family::Oware)) => {
                pgn::write(record, family, out)
            }
            (Self::Ggf | Self::Sgf | Self::Pgn | Self::Ogn, _) => refuse(),
        }
    }
}
