//! The formats that are written.

use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::moves::Family;
use super::{Record, ggf, jsonl, pgn, sgf, transcript};
use crate::files::{self, shown};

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
    /// By a file's extension. Our own format serves where that says nothing, as it holds any game.
    pub fn of_file(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "txt" | "transcript" => Self::Transcript,
            "ggf" => Self::Ggf,
            "pgn" => Self::Pgn,
            "sgf" => Self::Sgf,
            "ogn" => Self::Ogn,
            "obf" | "wtb" | "suite" | "csv" => {
                bail!("cannot write {}: its name must end in .jsonl, .txt, .ggf, .pgn, .sgf or .ogn", shown(path))
            }
            _ => Self::Jsonl,
        })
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

/// Writes one game in the format that the file's name asks for. A failure leaves the old file.
pub fn save(record: &Record, path: &Path) -> Result<()> {
    let mut text = String::new();
    Format::of_file(path)?.write(record, 0, &mut text)?;
    files::replace(path, text.as_bytes())
}
