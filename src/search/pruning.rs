//! The shortcuts that may change a value, and in return let the search see much further.
//! The option `selective` switches them all off.

use super::alphabeta::Searcher;
use super::value::{self, Value};
use super::{Searchable, Stopped};
use crate::rules::Move;

/// How far beyond a null window a cheap estimate must be, to stand in for a deep search.
#[derive(Clone, Copy)]
pub struct PruningParams {
    /// The margin for the evaluation alone.
    pub futility_margin: Value,
    /// The depth of a shallow search, or 0 for none, and the margin for its value.
    pub probcut_depth: u8,
    pub probcut_margin: Value,
}

impl<G: Searchable> Searcher<'_, G> {
    /// Futility pruning: the evaluation is so far from the null window just below `beta` that
    /// a search is unlikely to bring the value back.
    #[inline]
    pub fn evident_value(&self, probe: PruningParams, beta: Value) -> Option<Value> {
        let lead = self.evaluate(&self.position()) - beta;
        let is_evident = value::is_margin(beta) && lead.abs() > probe.futility_margin;
        is_evident.then(|| beta + lead - lead.signum() * probe.futility_margin)
    }

    /// Multi-ProbCut: the same judgement from a shallow search, which needs less of a margin.
    /// It is worth a try only on the side that the evaluation clearly leans to.
    pub fn probable_value(&mut self, probe: PruningParams, beta: Value) -> Result<Option<Value>, Stopped> {
        if probe.probcut_depth == 0 || !value::is_margin(beta) {
            return Ok(None);
        }
        let lead = self.evaluate(&self.position()) - beta;
        let (high, low) = (beta + probe.probcut_margin, beta - probe.probcut_margin);
        let gate = probe.probcut_margin / 3;
        if lead >= gate && self.search(probe.probcut_depth, high - 1, high)? >= high {
            return Ok(Some(beta));
        }
        if lead < -gate && self.search(probe.probcut_depth, low - 1, low)? < low {
            return Ok(Some(beta - 1));
        }
        Ok(None)
    }

    /// Whether a move that comes after `tried` others beats `alpha`. Late move reductions: it
    /// seldom does, so it gets the full depth only if a shorter search says that it might.
    #[inline]
    pub(super) fn test_late_move(&mut self, mv: Move, depth: u8, alpha: Value, tried: u8) -> Result<Value, Stopped> {
        let reduction = if self.selective { self.position().reduction(mv, depth, tried) } else { 0 };
        if reduction > 0 {
            let value = self.search_move(mv, depth - reduction, alpha, alpha + 1)?;
            if value <= alpha {
                return Ok(value);
            }
        }
        self.search_move(mv, depth, alpha, alpha + 1)
    }
}
