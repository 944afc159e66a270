//! The tuned constants of Oware's search. Values are in hundredths of a seed.

use crate::games::pits::LinearPruning;

pub struct Parameters {
    pub pruning: LinearPruning,
    /// Late move reductions (LMR) start at `lmr_min_depth`. A larger divisor makes them smaller.
    pub lmr_min_depth: u8,
    pub lmr_divisor: u8,
    /// However few the seeds, the remaining time is always divided among at least this many moves.
    pub min_moves_to_go: u32,
}

pub const PARAMETERS: Parameters = Parameters {
    pruning: LinearPruning { base_margin: 130, margin_per_ply: 25, probcut_min_depth: 6, probcut_margin_percent: 70 },
    lmr_min_depth: 3,
    lmr_divisor: 8,
    min_moves_to_go: 10,
};
