//! The formats that are written.

use anyhow::{Result, anyhow, bail, ensure};

use super::moves::Family;
use super::stated::{RESIGN, STATED, TIME};
use super::{NOBODY, Record, ggf, jsonl, pgn, sgf, transcript};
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

    pub(crate) fn holds_variations(self) -> bool {
        self.holds_comments()
    }

    /// What a record has and this format cannot hold.
    pub(crate) fn left_out(self, record: &Record) -> Vec<&'static str> {
        self.losses(record).collect()
    }

    pub(crate) fn losses(self, record: &Record) -> impl Iterator<Item = &'static str> {
        let (details, thinking) = (&record.details, &record.details.thinking);
        let (is_bare, is_plain, is_foreign) = (self == Self::Transcript, !self.holds_comments(), self != Self::Jsonl);
        let reason = if is_foreign && !record.game.is_over() { record.reason() } else { None };
        let has_values = !thinking.values.is_empty() && self != Self::Ggf;
        let parts = [
            ("variations", is_plain && !details.variations.is_empty()),
            ("comments", is_plain && !details.comments.is_empty()),
            ("move times", is_bare && !thinking.seconds.is_empty()),
            ("the result", is_bare && reason.is_some()),
            ("the reason for the result", !is_bare && reason.is_some_and(|it| ![RESIGN, TIME, STATED].contains(&it))),
            ("the number of given moves", is_plain && details.given > 0),
            ("names", is_bare && details.players.iter().any(|name| name != NOBODY)),
            ("the event", is_plain && details.event.is_some()),
            ("the site", is_bare && details.site.is_some()),
            ("the date", is_bare && details.date.is_some()),
            ("engines' figures", is_foreign && (has_values || thinking.has_search_figures())),
        ];
        parts.into_iter().filter_map(|(name, is_lost)| is_lost.then_some(name))
    }

    pub(crate) fn holds_comments(self) -> bool {
        !matches!(self, Self::Transcript | Self::Ggf)
    }

    /// Adds a game to `out`, or nothing if this format cannot hold it. `id` serves a game that has none.
    pub(crate) fn write(self, record: &Record, id: u64, out: &mut String) -> Result<()> {
        let variant = record.game.variant();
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
