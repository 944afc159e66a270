//! Our own engine inside the runner, which adjudicates games.

use std::sync::LazyLock;

use anyhow::Result;

use crate::engine::{Engine, Game, Limits, SolvedValue, Variant};
use crate::search::{PvLine, SearchControl};
use crate::tools::machine;

pub static ALL_SEARCHES: LazyLock<SearchControl> = LazyLock::new(SearchControl::default);

/// Ends every search, now and later. Their results then mean nothing.
pub fn stop_all() {
    ALL_SEARCHES.stop();
}

pub struct Analyst(Engine);

impl Analyst {
    pub fn new(variant: &'static Variant, options: &[(&str, &str)]) -> Result<Self> {
        let mut engine = machine::engine(variant)?;
        options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(Self(engine))
    }

    pub fn best_line(&mut self, game: &Game, limits: &Limits) -> Result<PvLine> {
        self.0.set_game(game.clone());
        Ok(self.0.analyze(limits, 1, &ALL_SEARCHES.sub_search(), &mut |_| {})?.swap_remove(0))
    }

    /// What the game is worth to its mover with best play.
    pub fn solve(&mut self, game: &Game) -> Result<SolvedValue> {
        self.0.set_game(game.clone());
        Ok(self.0.solve(false, &ALL_SEARCHES.sub_search(), &mut |_| {})?[0].value)
    }
}
