//! Every number by which the search of Oware is tuned. Values are in hundredths of a seed.

use crate::search::Value;

pub struct Parameters {
    /// How far an estimate must be from the window to stand in for a search, and how much further
    /// for each ply that it saves.
    pub least_margin: Value,
    pub margin_per_ply: Value,
    /// From this depth on, a shallow search is tried as the estimate.
    pub probing_depth: u8,
    /// A search can be trusted more than the evaluation alone, so it needs only so much of the margin.
    pub searched_percent: Value,
    /// From this depth on late moves are shortened; the less, the larger the divisor.
    pub reducing_depth: u8,
    pub reduction_divisor: u8,
    /// A game can go on for long with few seeds, so a clock is always shared among so many moves.
    pub least_moves_to_go: u32,
}

pub const PARAMETERS: Parameters = Parameters {
    least_margin: 130,
    margin_per_ply: 25,
    probing_depth: 6,
    searched_percent: 70,
    reducing_depth: 3,
    reduction_divisor: 8,
    least_moves_to_go: 24,
};
