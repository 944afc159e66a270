//! The pruning margins of the sowing games, which grow linearly with the depth that a cut saves.

use crate::search::{PruningParams, Value};

pub struct LinearPruning {
    /// The margin is `base_margin`, plus `margin_per_ply` for each ply of search that a cut saves.
    pub base_margin: Value,
    pub margin_per_ply: Value,
    /// The least depth at which the search tries ProbCut.
    pub probcut_min_depth: u8,
    /// A shallow search is more reliable than the evaluation, so ProbCut needs only this percentage of the margin.
    pub probcut_margin_percent: Value,
}

impl LinearPruning {
    #[inline(always)]
    pub fn at_depth(&self, depth: u8) -> PruningParams {
        let margin = |shallow: u8| self.base_margin + self.margin_per_ply * Value::from(depth - shallow);
        let shallow = if depth >= self.probcut_min_depth { depth / 2 - 1 } else { 0 };
        PruningParams {
            futility_margin: margin(0),
            probcut_depth: shallow,
            probcut_margin: margin(shallow) * self.probcut_margin_percent / 100,
        }
    }
}
