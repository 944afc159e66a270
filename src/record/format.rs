//! The formats that are written.

use anyhow::{Result, anyhow, bail, ensure};

use super::moves::Family;
use super::stated::Stated;
use super::{Record, ggf, jsonl, pgn, sgf, transcript};
use crate::support::text::unknown;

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
        found.ok_or_else(|| anyhow!(unknown("format", name, names, &format!("the formats are {}", names.join(", ")))))
    }

    /// A format that holds variations also holds comments.
    pub(crate) fn holds_variations(self) -> bool {
        !matches!(self, Self::Transcript | Self::Ggf)
    }

    /// The format that this one has its tags from.
    pub(super) fn for_tags(self) -> Self {
        if self == Self::Ogn { Self::Pgn } else { self }
    }

    fn read_result(self, text: &str) -> Option<Stated> {
        match self {
            Self::Sgf | Self::Ggf => Stated::of_sgf(text).or_else(|| Stated::of_ggf(text)),
            _ => Stated::of_score(text),
        }
    }

    fn own_result(self, record: &Record) -> Option<String> {
        match self {
            Self::Sgf => sgf::result(record),
            Self::Ggf => Some(ggf::result(record)),
            _ => Some(pgn::result(record)),
        }
    }

    /// Whether a file's words for the result should be written again in the place of ours.
    pub(super) fn is_worth_keeping(self, words: &str, record: &Record) -> bool {
        // The score of a game that was played out is that of its moves.
        let has_score = words.contains(|c: char| c.is_ascii_digit()) && !["1-0", "0-1", "1/2-1/2"].contains(&words);
        let is_placeholder = words.chars().all(|c| "?*-. ".contains(c));
        let is_redundant = is_placeholder || has_score && record.game().is_over();
        !is_redundant && self.own_result(record).as_deref() != Some(words)
    }

    /// The value of the result's tag: as the record was read with it, if that names the winner, and else in our words.
    pub(super) fn result(self, record: &Record) -> Option<String> {
        let name = if self.for_tags() == Self::Pgn { "Result" } else { "RE" };
        let is_true = |words: &&String| self.read_result(words).map(|stated| stated.winner) == record.winner();
        let kept = record.details.tags.iter().find(|tag| tag.is(self, name)).map(|tag| &tag.value);
        kept.filter(is_true).cloned().or_else(|| self.own_result(record))
    }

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
