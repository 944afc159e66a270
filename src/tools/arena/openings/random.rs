//! Random openings, optionally only those that a search finds balanced.

use std::collections::HashSet;

use anyhow::Result;

use crate::engine::{Game, Variant};
use crate::study::openings::BalanceFilter;
use crate::support::random::Random;
use crate::tools::arena::internal_engine::SEARCH_CONTROL;

/// After this many attempts in a row without a new opening, the openings count as exhausted.
const MAX_ATTEMPTS: usize = 100_000;

pub struct OpeningGenerator {
    variant: &'static Variant,
    pub plies: usize,
    random: Random,
    /// `None` if the openings need not be balanced.
    balance_filter: Option<BalanceFilter>,
}

impl OpeningGenerator {
    pub fn new(variant: &'static Variant, seed: u64, plies: usize, is_balanced: bool) -> Result<Self> {
        let balance_filter = if is_balanced { Some(BalanceFilter::new(variant)?) } else { None };
        Ok(Self { variant, plies, random: Random::new(seed, u64::MAX), balance_filter })
    }

    pub fn is_balanced(&self) -> bool {
        self.balance_filter.is_some()
    }

    /// The next opening whose position is not in `seen`. Every position that is tried gets added to `seen`.
    pub fn next(&mut self, seen: &mut HashSet<u64>) -> Result<Option<Game>> {
        for _ in 0..MAX_ATTEMPTS {
            let Some(game) = Game::random(self.variant, self.plies, &mut self.random) else { continue };
            if !seen.insert(game.key()) {
                continue;
            }
            if let Some(filter) = &mut self.balance_filter
                && !filter.is_balanced(&game, &SEARCH_CONTROL)?
            {
                continue;
            }
            return Ok(Some(game));
        }
        Ok(None)
    }
}
