//! A player's name as people type it: its words in any order and case, with or without accents.

use anyhow::{Result, ensure};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::rules::Side;
use crate::support::text::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    None,
    /// The name has these words and more.
    Part,
    Whole,
}

pub struct Player {
    words: Vec<String>,
    /// `None` for both.
    pub side: Option<Side>,
}

fn folded(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect()
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| c.is_whitespace() || matches!(c, ',' | '(' | ')')).filter(|word| !word.is_empty())
}

impl Player {
    pub fn new(name: &str, side: Option<Side>) -> Result<Self> {
        let words: Vec<String> = words(&folded(name)).map(str::to_owned).collect();
        ensure!(!words.is_empty(), "{} is not a player's name", quote(name));
        Ok(Self { words, side })
    }

    pub(super) fn fit(&self, name: &str) -> Fit {
        let name = folded(name);
        if !self.words.iter().all(|wanted| words(&name).any(|word| word == wanted)) {
            Fit::None
        } else if words(&name).count() == self.words.len() {
            Fit::Whole
        } else {
            Fit::Part
        }
    }
}
