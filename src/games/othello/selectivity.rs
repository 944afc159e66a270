//! How far a shallow search of Othello can be trusted.
//!
//! The shape follows what `sowflip train othello spread` measures. The figures were then tuned
//! until short searches came nearest to the values of long ones.

use super::parameters::PARAMETERS;
use crate::search::{PruningParams, UNIT, Value};

/// The standard deviation, in discs, of what a search of `deep` plies finds less what one of
/// `shallow` plies does. Each ply adds less than the one before, and more on a fuller board.
#[inline]
fn spread(empties: u32, shallow: u8, deep: u8) -> f32 {
    let seen = |depth: u8| f32::from(depth) / (f32::from(depth) + PARAMETERS.halfway_depth);
    let (least, most) = PARAMETERS.spread_limits;
    let whole = (PARAMETERS.full_spread - PARAMETERS.spread_per_empty * empties as f32).clamp(least, most);
    whole * (seen(deep) - seen(shallow)).sqrt()
}

#[inline]
fn probe(empties: u32, shallow: u8, deep: u8, deviations: f32) -> PruningParams {
    let margin = |shallow| deviations * spread(empties, shallow, deep) * UNIT as f32;
    let caution = 1.0 + PARAMETERS.caution_per_ply * f32::from(deep);
    PruningParams {
        futility_margin: (margin(0) * caution) as Value,
        probcut_depth: shallow,
        probcut_margin: margin(shallow) as Value,
    }
}

/// Both searches end on the same player's move, since the last mover looks better than it is.
#[inline]
pub fn midgame_probe(empties: u32, depth: u8) -> Option<PruningParams> {
    let shallow = if depth < PARAMETERS.probing_depth { 0 } else { depth / 4 * 2 + depth % 2 };
    Some(probe(empties, shallow, depth, PARAMETERS.midgame_deviations))
}

/// A probe for a search to the end of the game.
pub fn endgame_probe(empties: u32, deviations: f32) -> PruningParams {
    let shallow = (2 * PARAMETERS.probe_rounds.at(empties) + empties % 2) as u8;
    probe(empties, shallow, empties as u8, deviations)
}
