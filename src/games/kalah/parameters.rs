//! The tuned constants of Kalah's search. Values are in hundredths of a seed.

use crate::games::pits::LinearPruning;
use crate::search::Value;
use crate::solve::MtdParams;

pub struct Parameters {
    /// Move ordering: the bonus for each seed that a move stores, for an extra turn, and for each pit nearer the
    /// store.
    pub stored_seed: Value,
    pub extra_turn: Value,
    pub later_pit: Value,
    /// The penalty for each reply that a move leaves.
    pub reply_cost: Value,
    pub pruning: LinearPruning,
    /// Before the solver takes over, the search goes three plies deep for every two seeds in play beyond this
    /// number.
    pub presearch_gap: u8,
    pub mtd: MtdParams,
    /// Positions with at most this many seeds are solved almost at once, and need no time.
    pub instant_seeds: u8,
}

pub const PARAMETERS: Parameters = Parameters {
    stored_seed: 140,
    extra_turn: 220,
    later_pit: 50,
    reply_cost: 40,
    pruning: LinearPruning { base_margin: 200, margin_per_ply: 30, probcut_min_depth: 6, probcut_margin_percent: 70 },
    presearch_gap: 22,
    mtd: MtdParams {
        tt_min_size: 4,
        etc_min_size: 12,
        split_min_size: 14,
        eval_min_size: 9,
        look_ahead_size: 16,
        fail_low_margin: 100,
        safe_lead: 250,
        risk_percent: 200,
    },
    instant_seeds: 18,
};
