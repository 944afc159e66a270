//! Chooses games by player, event and date.

use std::collections::VecDeque;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::model::Details;
use super::notation::date::Period;
use crate::support::text::{pluralise, quote};

/// At most this many of the names that match the player's are reported.
const MAX_NAMES: usize = 10;

/// A name as people type it: its words in any order and case, with or without accents.
#[derive(Clone, Debug)]
pub struct Name {
    typed: String,
    words: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum NameMatch {
    None,
    /// The name has all the wanted words, and others too.
    Part,
    Whole,
}

/// A name in lower case and without accents.
fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')' | '#')).filter(|word| !word.is_empty())
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let words: Vec<String> = words(&folded(typed)).map(str::to_owned).collect();
        ensure!(!words.is_empty(), "{} is not a name", quote(typed));
        Ok(Self { typed: typed.to_owned(), words })
    }
}

impl Name {
    fn compare(&self, name: &str) -> NameMatch {
        let name = folded(name);
        if !self.words.iter().all(|wanted| words(&name).any(|word| word == wanted)) {
            NameMatch::None
        } else if words(&name).count() == self.words.len() {
            NameMatch::Whole
        } else {
            NameMatch::Part
        }
    }
}

/// What a game must have to be chosen. By default that is nothing.
#[derive(Clone, Debug, Default)]
pub struct GameFilter {
    pub player: Option<Name>,
    pub event: Option<Name>,
    pub since: Option<Period>,
    pub until: Option<Period>,
}

impl GameFilter {
    pub fn is_set(&self) -> bool {
        self.player.is_some() || self.event.is_some() || self.since.is_some() || self.until.is_some()
    }

    pub fn check(&self) -> Result<()> {
        let is_reversed = self.since.zip(self.until).is_some_and(|(since, until)| until.is_before(since));
        ensure!(!is_reversed, "the dates end before they begin");
        Ok(())
    }

    fn has_event(&self, details: &Details) -> bool {
        let event = details.event.as_deref().unwrap_or_default();
        self.event.as_ref().is_none_or(|wanted| wanted.compare(event) != NameMatch::None)
    }

    /// Whether the game may lie between the dates. It is `None` if that matters and the game has no date.
    fn has_date(&self, details: &Details) -> Option<bool> {
        if self.since.is_none() && self.until.is_none() {
            return Some(true);
        }
        let date = Period::of_game(details.date.as_deref()?)?;
        Some(
            !self.since.is_some_and(|since| date.is_before(since))
                && !self.until.is_some_and(|end| end.is_before(date)),
        )
    }
}

/// A game that has passed the filter, in whatever form the caller keeps it.
pub struct Chosen<T> {
    pub game: T,
    /// For each side, whether the wanted player had it. If no player is wanted, both are true.
    pub is_player: [bool; 2],
}

/// Applies a filter to games as they are read, and keeps their order.
///
/// `Ann` means `Ann Lee` only if nobody is named just `Ann`. So the games that match in part wait until the end, and
/// are dropped if a whole match comes first.
pub struct Selection<T> {
    filter: GameFilter,
    best_match: NameMatch,
    waiting: VecDeque<Chosen<T>>,
    names: Vec<String>,
    undated: usize,
}

impl<T> Selection<T> {
    pub fn new(filter: GameFilter) -> Self {
        Self { filter, best_match: NameMatch::Part, waiting: VecDeque::new(), names: Vec::new(), undated: 0 }
    }

    /// Gives the game back if it is sure to be chosen.
    pub fn offer(&mut self, game: T, details: fn(&T) -> &Details) -> Option<Chosen<T>> {
        let details = details(&game);
        let is_player = self.find_player(&details.players);
        if is_player == [false; 2] || !self.filter.has_event(details) {
            return None;
        }
        let has_date = self.filter.has_date(details);
        self.undated += usize::from(has_date.is_none());
        let chosen = has_date?.then_some(Chosen { game, is_player })?;
        if self.filter.player.is_some() && self.best_match == NameMatch::Part {
            self.waiting.push_back(chosen);
            return None;
        }
        Some(chosen)
    }

    /// The next of the games that have waited. Call it once all have been offered.
    pub fn next_waiting(&mut self) -> Option<Chosen<T>> {
        self.waiting.pop_front()
    }

    fn find_player(&mut self, players: &[String; 2]) -> [bool; 2] {
        let Some(player) = &self.filter.player else { return [true; 2] };
        let matches = players.each_ref().map(|name| player.compare(name));
        if self.best_match == NameMatch::Part && matches.contains(&NameMatch::Whole) {
            *self = Self { best_match: NameMatch::Whole, ..Self::new(self.filter.clone()) };
        }
        let is_player = matches.map(|found| found == self.best_match);
        for (name, is_player) in players.iter().zip(is_player) {
            if is_player && self.names.len() < MAX_NAMES && !self.names.contains(name) {
                self.names.push(name.clone());
            }
        }
        is_player
    }

    /// What the user should know at the end: who was found, and which games could not be judged.
    pub fn notices(&self) -> Vec<String> {
        let found = self.filter.player.as_ref().and_then(|Name { typed, .. }| {
            let quoted: Vec<String> = self.names.iter().map(|name| quote(name)).collect();
            match &self.names[..] {
                [] => Some(format!("no game has a player named {}", quote(typed))),
                [name] if name == typed => None,
                _ => Some(format!("{} is taken to mean {}", quote(typed), quoted.join(", "))),
            }
        });
        let undated = (self.undated > 0).then(|| format!("left out {} with no date", pluralise(self.undated, "game")));
        found.into_iter().chain(undated).collect()
    }
}
