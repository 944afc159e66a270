//! Random openings that a search finds balanced, like those of XOT.

use anyhow::{Result, bail};

use crate::engine::{Engine, Game, Limits, NoHost, Variant};
use crate::search::{SearchControl, Stopped};
use crate::support::random::Random;
use crate::support::text::pluralise;

/// The length of XOT's openings.
pub const DEFAULT_PLIES: usize = 8;

/// An opening must pass three searches, each with a node limit and the largest lead that it accepts. The quick searches
/// reject most openings before the slow one runs.
const SEARCH_STAGES: [(u64, f64); 3] = [(1_000, 4.0), (12_000, 2.5), (150_000, 1.5)];

/// The search for a balanced opening gives up after this many random openings.
const MAX_ATTEMPTS: usize = 2_000;

/// Recognises balanced positions. It has its own engine, which loads no books or tablebases from disk, so its answers
/// are the same on every machine.
pub struct BalanceFilter(Engine);

impl BalanceFilter {
    pub fn new(variant: &'static Variant) -> Result<Self> {
        let mut engine = Engine::new(variant, NoHost)?;
        engine.set_option("hash", "1")?;
        Ok(Self(engine))
    }

    /// If `control` is stopped, the answer is meaningless.
    pub fn is_balanced(&mut self, game: &Game, control: &SearchControl) -> Result<bool> {
        self.0.new_game(game.variant());
        self.0.set_game(game.clone());
        for (nodes, lead) in SEARCH_STAGES {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            let line = self.0.analyze(&limits, 1, &control.sub_search(), &mut |_| {})?.swap_remove(0);
            // An exact score needs no allowance for error, so its limit is the same in all three searches.
            let max_lead = if line.is_exact { 2.0 } else { lead };
            if line.is_decided() || line.score().abs() > max_lead {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// A game of `plies` random moves, after which neither side is clearly ahead.
pub fn balanced(variant: &'static Variant, plies: usize, random: &mut Random, control: &SearchControl) -> Result<Game> {
    let (mut filter, mut seen) = (BalanceFilter::new(variant)?, std::collections::HashSet::new());
    for game in (0..MAX_ATTEMPTS).filter_map(|_| Game::random(variant, plies, random)) {
        let is_level = seen.insert(game.key()) && filter.is_balanced(&game, control)?;
        if control.was_stopped() {
            bail!(Stopped);
        } else if is_level {
            return Ok(game);
        }
    }
    bail!("found no level opening of {} in this game", pluralise(plies, "move"))
}
