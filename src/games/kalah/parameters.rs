//! Every number by which the search of Kalah is tuned. Values are in hundredths of a seed.

use crate::search::Value;
use crate::solve::MtdThresholds;

pub struct Parameters {
    /// What makes a move promising: each seed that it stores, another turn, and each pit nearer the store.
    pub stored_seed: Value,
    pub another_turn: Value,
    pub later_pit: Value,
    /// How far an estimate must be from the window to stand in for a search, and how much further
    /// for each ply that it saves.
    pub least_margin: Value,
    pub margin_per_ply: Value,
    /// From this depth on, a shallow search is tried as the estimate, with so much of the margin.
    pub probing_depth: u8,
    pub searched_percent: Value,
    /// Before solving, the search goes three plies deep for every two seeds in play beyond these.
    pub solving_lead: u8,
    pub tiers: MtdThresholds,
    /// So many seeds are solved in no time, and need none of the clock.
    pub instant_seeds: u8,
}

pub const PARAMETERS: Parameters = Parameters {
    stored_seed: 140,
    another_turn: 220,
    later_pit: 50,
    least_margin: 200,
    margin_per_ply: 30,
    probing_depth: 6,
    searched_percent: 70,
    solving_lead: 22,
    tiers: MtdThresholds { use_tt: 6, order_by_eval: 8, use_etc: 12 },
    instant_seeds: 18,
};
