//! Sowflip's own engine, run inside the match runner to adjudicate games.

use std::sync::LazyLock;

use anyhow::Result;

use crate::engine::{Engine, Game, Limits, SolvedValue, Variant};
use crate::search::{PvLine, SearchControl};
use crate::tools::machine;

/// Controls every search that the runner makes itself, so that an interrupt can stop them all.
pub static SEARCH_CONTROL: LazyLock<SearchControl> = LazyLock::new(SearchControl::default);

/// Stops every search, including any that starts later. Their results must then be discarded.
pub fn stop_all() {
    SEARCH_CONTROL.stop();
}

pub struct InternalEngine(Engine);

impl InternalEngine {
    pub fn new(variant: &'static Variant, options: &[(&str, &str)]) -> Result<Self> {
        let mut engine = machine::engine(variant)?;
        for (name, value) in options {
            engine.set_option(name, value)?;
        }
        Ok(Self(engine))
    }

    pub fn best_line(&mut self, game: &Game, limits: &Limits) -> Result<PvLine> {
        self.0.set_game(game.clone());
        Ok(self.0.analyze(limits, 1, &SEARCH_CONTROL.sub_search(), &mut |_| {})?.swap_remove(0))
    }

    /// The exact value of the position for the side to move.
    pub fn solve(&mut self, game: &Game) -> Result<SolvedValue> {
        self.0.set_game(game.clone());
        Ok(self.0.solve(false, &SEARCH_CONTROL.sub_search(), &mut |_| {})?[0].value)
    }
}
