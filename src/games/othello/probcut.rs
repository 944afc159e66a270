//! The margins for Multi-ProbCut and futility pruning in Othello.
//!
//! A shallow search predicts the value of a deep one, with an error that is roughly normal. A margin is a multiple
//! of that error's standard deviation, sigma. The formula for sigma follows what `sowflip train othello spread`
//! measures. Its constants were then tuned until short searches came closest to the values of long ones.

use super::parameters::PARAMETERS;
use crate::search::{PruningParams, UNIT, Value};

/// The standard deviation, in discs, of the difference between searches of `deep` and `shallow` plies. Each further
/// ply adds less variance than the one before, and a fuller board has more.
#[inline]
fn sigma(empties: u32, shallow: u8, deep: u8) -> f32 {
    let variance_share = |depth: u8| f32::from(depth) / (f32::from(depth) + PARAMETERS.half_variance_depth);
    let (min, max) = PARAMETERS.sigma_limits;
    let full_sigma = (PARAMETERS.full_board_sigma - PARAMETERS.sigma_per_empty * empties as f32).clamp(min, max);
    full_sigma * (variance_share(deep) - variance_share(shallow)).sqrt()
}

#[inline]
fn params(empties: u32, shallow: u8, deep: u8, sigmas: f32) -> PruningParams {
    let margin = |shallow| sigmas * sigma(empties, shallow, deep) * UNIT as f32;
    let futility_factor = 1.0 + PARAMETERS.futility_growth_per_ply * f32::from(deep);
    PruningParams {
        futility_margin: (margin(0) * futility_factor) as Value,
        probcut_depth: shallow,
        probcut_margin: margin(shallow) as Value,
    }
}

/// The shallow depth is about half of `depth`, and has the same parity. The side that moved last looks better than
/// it is (the odd-even effect), so both searches must end on the same side's move.
#[inline]
pub fn midgame_params(empties: u32, depth: u8) -> Option<PruningParams> {
    let shallow = if depth < PARAMETERS.probcut_min_depth { 0 } else { depth / 4 * 2 + depth % 2 };
    Some(params(empties, shallow, depth, PARAMETERS.midgame_sigmas))
}

/// The parameters for the solver, whose deep search goes to the end of the game.
pub fn endgame_params(empties: u32, sigmas: f32) -> PruningParams {
    let shallow = (2 * PARAMETERS.probcut_half_depth.at(empties) + empties % 2) as u8;
    params(empties, shallow, empties as u8, sigmas)
}
