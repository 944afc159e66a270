//! Forward pruning and reductions. They may change a value, and in return the search sees much further.
//! The option `selective` switches them all off.

use super::alphabeta::Searcher;
use super::value::{self, Value};
use super::{PruningParams, Searchable, Stopped};
use crate::rules::Move;

impl<G: Searchable> Searcher<'_, G> {
    /// Futility pruning, in both directions (above `beta` it is also called reverse futility pruning). Near the leaves
    /// a search seldom moves the value by more than a margin. So if the evaluation is further than that from the null
    /// window below `beta`, the node is not searched, and its value is the evaluation less the margin.
    #[inline]
    pub fn futility_prune(&self, params: PruningParams, beta: Value) -> Option<Value> {
        let evaluation = self.evaluate(&self.position());
        let lead = evaluation - beta;
        let is_futile = value::is_margin(beta) && lead.abs() > params.futility_margin;
        is_futile.then(|| evaluation - lead.signum() * params.futility_margin)
    }

    /// Multi-ProbCut. A shallow search predicts a deep one, with an error whose spread is known for each depth and
    /// stage of the game. If the shallow value is beyond the window by a few standard deviations, the deep one very
    /// probably is too.
    pub fn probcut(&mut self, params: PruningParams, beta: Value) -> Result<Option<Value>, Stopped> {
        let PruningParams { probcut_depth: depth, probcut_margin: margin, .. } = params;
        if depth == 0 || !value::is_margin(beta) {
            return Ok(None);
        }
        // The shallow search is wasted unless it succeeds, so it is tried only where the evaluation points the same
        // way.
        let lead = self.evaluate(&self.position()) - beta;
        let min_lead = margin / 3;

        let high = beta + margin;
        if lead >= min_lead && self.search(depth, high - 1, high)? >= high {
            return Ok(Some(beta));
        }
        let low = beta - margin;
        if lead < -min_lead && self.search(depth, low - 1, low)? < low {
            return Ok(Some(beta - 1));
        }
        Ok(None)
    }

    /// The null-window search of a move that is not the first, with a late move reduction. A move that is ordered late
    /// seldom beats `alpha`, so it is searched to the full depth only if a shallower search says that it might.
    #[inline]
    pub(super) fn search_late_move(
        &mut self,
        mv: Move,
        depth: u8,
        alpha: Value,
        moves_searched: u8,
    ) -> Result<Value, Stopped> {
        let reduction = if self.selective { self.position().reduction(mv, depth, moves_searched) } else { 0 };
        if reduction > 0 {
            let value = self.search_move(mv, depth - reduction, alpha, alpha + 1)?;
            if value <= alpha {
                return Ok(value);
            }
        }
        self.search_move(mv, depth, alpha, alpha + 1)
    }
}
