//! Random openings, and those among them that a search finds level.

use std::collections::HashSet;

use anyhow::Result;

use super::Choice;
use crate::app::arena::analyst::Analyst;
use crate::engine::{Game, Limits, Variant};
use crate::support::random::Random;

/// After this many draws in a row that give nothing new, there is taken to be nothing more.
const FRUITLESS_DRAWS: usize = 100_000;

/// The nodes of each search, and the lead that it lets through. The quick ones spare most of the slow one's work.
const SIEVES: [(u64, f64); 3] = [(1_000, 4.0), (12_000, 2.5), (150_000, 1.5)];

pub struct Drawing {
    variant: &'static Variant,
    pub plies: usize,
    random: Random,
    /// `None` if any opening will do.
    analyst: Option<Analyst>,
}

impl Drawing {
    pub fn new(choice: &Choice, plies: usize, is_balanced: bool) -> Result<Self> {
        // Every machine must find the same openings, whatever tables it has.
        let options = [("hash", "1"), ("tablebase", "builtin")];
        let analyst = is_balanced.then(|| Analyst::new(choice.variant, &options)).transpose()?;
        Ok(Self { variant: choice.variant, plies, random: Random::new(choice.seed, u64::MAX), analyst })
    }

    pub fn is_balanced(&self) -> bool {
        self.analyst.is_some()
    }

    /// The next opening whose position has not been `seen`.
    pub fn next(&mut self, seen: &mut HashSet<u64>) -> Result<Option<Game>> {
        for _ in 0..FRUITLESS_DRAWS {
            if let Some(game) = Game::random(self.variant, self.plies, &mut self.random)
                && seen.insert(game.key())
                && self.analyst.as_mut().map_or(Ok(true), |analyst| is_level(&game, analyst))?
            {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }
}

fn is_level(game: &Game, analyst: &mut Analyst) -> Result<bool> {
    analyst.forget();
    for (nodes, lead) in SIEVES {
        let line = analyst.best_line(game, &Limits { nodes: Some(nodes), ..Limits::default() })?;
        // A proof has no error to allow for.
        if line.is_decided() || line.score().abs() > if line.is_exact { 2.0 } else { lead } {
            return Ok(false);
        }
    }
    Ok(true)
}
