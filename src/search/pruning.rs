//! The shortcuts that may change a value, and in return let the search see much further.
//! The option `selective` switches them all off.

use super::alphabeta::Searcher;
use super::value::{self, Value};
use super::{Searchable, Stopped};
use crate::rules::Move;

/// How far beyond a null window a cheap estimate must be, to stand in for a deep search.
#[derive(Clone, Copy)]
pub struct Probe {
    /// The margin for the evaluation alone.
    pub evident: Value,
    /// The depth of a shallow search, or 0 for none, and the margin for its value.
    pub depth: u8,
    pub margin: Value,
}

impl<G: Searchable> Searcher<'_, G> {
    /// Futility pruning: the evaluation is so far from the null window just below `beta` that
    /// a search is unlikely to bring the value back.
    #[inline]
    pub fn evident_value(&self, probe: Probe, beta: Value) -> Option<Value> {
        let lead = self.evaluate(&self.position()) - beta;
        let is_evident = value::is_margin(beta) && lead.abs() > probe.evident;
        is_evident.then(|| beta + lead - lead.signum() * probe.evident)
    }

    /// Multi-ProbCut: the same judgement from a shallow search, which needs less of a margin.
    /// It is worth a try only on the side that the evaluation clearly leans to.
    pub fn probable_value(&mut self, probe: Probe, beta: Value) -> Result<Option<Value>, Stopped> {
        if probe.depth == 0 || !value::is_margin(beta) {
            return Ok(None);
        }
        let lead = self.evaluate(&self.position()) - beta;
        let (high, low) = (beta + probe.margin, beta - probe.margin);
        let gate = probe.margin / 3;
        if lead >= gate && self.search(probe.depth, high - 1, high)? >= high {
            return Ok(Some(beta));
        }
        if lead < -gate && self.search(probe.depth, low - 1, low)? < low {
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
