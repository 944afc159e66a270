//! How far a shallow search of Othello can be trusted.
//!
//! The shape follows what `sowflip train othello spread` measures. The figures were then tuned
//! until short searches came nearest to the values of long ones.

use crate::search::{Probe, UNIT, Value};

/// How sure a cut in the midgame has to be. Any value from 1.1 to 1.6 does about as well.
const MIDGAME_DEVIATIONS: f32 = 1.3;

/// The standard deviation, in discs, of what a search of `deep` plies finds less what one of
/// `shallow` plies does. Each ply adds less than the one before, and more on a fuller board.
#[inline]
fn spread(empties: u32, shallow: u8, deep: u8) -> f32 {
    let seen = |depth: u8| f32::from(depth) / (f32::from(depth) + 10.0);
    (9.0 - 0.13 * empties as f32).clamp(2.0, 6.5) * (seen(deep) - seen(shallow)).sqrt()
}

#[inline]
fn probe(empties: u32, shallow: u8, deep: u8, deviations: f32) -> Probe {
    let margin = |shallow| deviations * spread(empties, shallow, deep) * UNIT as f32;
    // A wrong cut costs more the deeper the search that it saves.
    let caution = 1.0 + 0.2 * f32::from(deep);
    Probe { evident: (margin(0) * caution) as Value, depth: shallow, margin: margin(shallow) as Value }
}

/// Both searches end on the same player's move, since the last mover looks better than it is.
#[inline]
pub fn midgame_probe(empties: u32, depth: u8) -> Option<Probe> {
    let shallow = if depth < 5 { 0 } else { depth / 4 * 2 + depth % 2 };
    Some(probe(empties, shallow, depth, MIDGAME_DEVIATIONS))
}

/// A probe for a search to the end of the game.
pub fn endgame_probe(empties: u32, deviations: f32) -> Probe {
    let shallow = (empties.saturating_sub(10) / 5 * 2 + empties % 2) as u8;
    probe(empties, shallow, empties as u8, deviations)
}
