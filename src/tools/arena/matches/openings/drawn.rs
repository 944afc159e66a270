//! Random openings, and those among them that a search finds level.

use std::collections::HashSet;

use anyhow::Result;

use super::Choice;
use crate::engine::{Game, Variant};
use crate::study::openings::Sieve;
use crate::support::random::Random;
use crate::tools::arena::analyst::ALL_SEARCHES;

/// After this many draws in a row that give nothing new, there is taken to be nothing more.
const FRUITLESS_DRAWS: usize = 100_000;

pub struct Drawing {
    variant: &'static Variant,
    pub plies: usize,
    random: Random,
    /// `None` if any opening will do.
    sieve: Option<Sieve>,
}

impl Drawing {
    pub fn new(choice: &Choice, plies: usize, is_balanced: bool) -> Result<Self> {
        let sieve = is_balanced.then(|| Sieve::new(choice.variant)).transpose()?;
        Ok(Self { variant: choice.variant, plies, random: Random::new(choice.seed, u64::MAX), sieve })
    }

    pub fn is_balanced(&self) -> bool {
        self.sieve.is_some()
    }

    /// The next opening whose position has not been `seen`.
    pub fn next(&mut self, seen: &mut HashSet<u64>) -> Result<Option<Game>> {
        for _ in 0..FRUITLESS_DRAWS {
            if let Some(game) = Game::random(self.variant, self.plies, &mut self.random)
                && seen.insert(game.key())
                && self.sieve.as_mut().map_or(Ok(true), |sieve| sieve.is_level(&game, &ALL_SEARCHES))?
            {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }
}
