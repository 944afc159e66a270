//! Matches a player's name as people type it: its words in any order and case, with or without accents.

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::rules::Side;
use crate::support::text::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameMatch {
    None,
    /// The name has all the wanted words, and others too.
    Part,
    Whole,
}

pub struct PlayerFilter {
    words: Vec<String>,
    /// The side that the player must have played, or `None` for either.
    pub side: Option<Side>,
}

/// A name in lower case and without accents.
fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')')).filter(|word| !word.is_empty())
}

impl PlayerFilter {
    pub fn new(name: &str, side: Option<Side>) -> Result<Self> {
        let words: Vec<String> = words(&folded(name)).map(str::to_owned).collect();
        ensure!(!words.is_empty(), "{} is not a player's name", quote(name));
        Ok(Self { words, side })
    }

    pub(super) fn name_match(&self, name: &str) -> NameMatch {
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
