//! What a person knows of a drill, and so what to ask next. This is Leitner's system of spaced repetition.
//!
//! A *round* asks every position that is due, until each has been answered at the first try. A position that was
//! missed is due again in the next round. Each further success doubles the wait. Rounds need no calendar, so a drill
//! works alike for someone who comes daily and for someone who crams.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::engine::{Game, Variant};
use crate::record::jsonl::parse_versioned;

const FORMAT: u32 = 1;

/// A missed position waits for this many other exercises, so that the answer is recalled and not just repeated.
const EXERCISES_BEFORE_RETRY: u32 = 2;

/// The last box, whose positions are asked every 32nd round.
const TOP_BOX: u8 = 6;

/// Identifies a position, whatever the order of the moves and however the board is turned.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey {
    variant: &'static str,
    mover: usize,
    board: u64,
}

impl PositionKey {
    pub fn of(game: &Game) -> Self {
        Self { variant: game.variant().name, mover: game.mover().index(), board: game.canonical_key() }
    }
}

/// Why a position is due, most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    Missed,
    MissedLastRound,
    Ordinary,
    JustMissed,
}

/// A position that has been asked. It is stored as text, which unlike a hash means the same to every release.
#[derive(Clone, Serialize, Deserialize)]
struct Card {
    variant: String,
    position: String,
    /// A miss puts the card into box 0, and each success moves it up.
    r#box: u8,
    /// The round from which it is due.
    due: u32,
    /// The exercise in which it was last asked.
    asked: u32,
}

#[derive(Clone, Default)]
pub struct Progress {
    round: u32,
    /// The number of exercises that have been begun.
    exercise: u32,
    cards: BTreeMap<PositionKey, Card>,
}

#[derive(Serialize, Deserialize)]
struct StoredProgress {
    format: u32,
    round: u32,
    exercise: u32,
    cards: Vec<Card>,
}

impl Progress {
    pub fn to_json(&self) -> String {
        let Self { round, exercise, .. } = *self;
        let cards = self.cards.values().cloned().collect();
        serde_json::json!(StoredProgress { format: FORMAT, round, exercise, cards }).to_string()
    }

    pub fn from_json(text: &str) -> Result<Self> {
        let StoredProgress { round, exercise, cards, .. } = parse_versioned(text.as_bytes(), FORMAT)?;
        let cards = cards.into_iter().map(|card| Ok((PositionKey::of(&card.game()?), card)));
        Ok(Self { round, exercise, cards: cards.collect::<Result<_>>()? })
    }

    /// It is `None` for a position that is not due in this round.
    pub(super) fn urgency(&self, key: &PositionKey) -> Option<Urgency> {
        let Some(card) = self.cards.get(key) else { return Some(Urgency::Ordinary) };
        let urgency = match card.r#box {
            0 if self.exercise.saturating_sub(card.asked) <= EXERCISES_BEFORE_RETRY => Urgency::JustMissed,
            0 => Urgency::Missed,
            1 => Urgency::MissedLastRound,
            _ => Urgency::Ordinary,
        };
        (card.due <= self.round).then_some(urgency)
    }

    pub(super) fn was_asked_in_this_exercise(&self, key: &PositionKey) -> bool {
        self.cards.get(key).is_some_and(|card| card.asked == self.exercise)
    }

    pub(super) fn begin_exercise(&mut self) {
        self.exercise = self.exercise.wrapping_add(1);
    }

    /// Goes on to the first round in which one of these positions is due. That may be the present one.
    pub(super) fn advance_round(&mut self, keys: impl Iterator<Item = PositionKey>) {
        let earliest = keys.map(|key| self.cards.get(&key).map_or(0, |card| card.due)).min();
        self.round = self.round.max(earliest.unwrap_or(0));
    }

    pub(super) fn miss(&mut self, game: &Game) {
        self.put_in_box(game, 0, 0);
    }

    /// Only a first try at a position that is due counts. Lines pass through their first moves again and again.
    /// Returns whether the position is done for this round.
    pub(super) fn pass(&mut self, game: &Game) -> bool {
        let key = PositionKey::of(game);
        if self.urgency(&key).is_some() && !self.was_asked_in_this_exercise(&key) {
            // A position that was known from the start ranks above one that has been relearnt.
            let next_box = self.cards.get(&key).map_or(1, |card| card.r#box).min(TOP_BOX - 1) + 1;
            self.put_in_box(game, next_box, 1 << (next_box - 1));
        }
        self.urgency(&key).is_none()
    }

    fn put_in_box(&mut self, game: &Game, r#box: u8, rounds_to_wait: u32) {
        let (variant, due) = (game.variant().name.to_owned(), self.round.saturating_add(rounds_to_wait));
        let card = Card { variant, position: game.position(), r#box, due, asked: self.exercise };
        self.cards.insert(PositionKey::of(game), card);
    }

    /// Removes the missed position that has waited longest, if the coming exercise may ask it.
    pub(super) fn take_missed(&mut self, variant: &Variant) -> Option<Game> {
        let has_waited = |card: &Card| self.exercise.saturating_sub(card.asked) >= EXERCISES_BEFORE_RETRY;
        let missed = self.cards.iter().filter(|(key, card)| key.variant == variant.name && card.r#box == 0);
        let (&key, _) = missed.filter(|(_, card)| has_waited(card)).min_by_key(|(_, card)| card.asked)?;
        self.cards.remove(&key)?.game().ok()
    }
}

impl Card {
    fn game(&self) -> Result<Game> {
        Game::from_position(Variant::named(&self.variant)?, &self.position)
    }
}
