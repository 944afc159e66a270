//! Counting the leaves of the game tree, which tests the rules and times them.

use super::{NodeCounter, SearchControl, Stopped};
use crate::rules::{GamePath, Rules};

/// A pass is a ply, and a game that ends before `depth` is one leaf.
pub fn perft<G: Rules>(path: &GamePath<G>, depth: u8, control: &SearchControl) -> Result<u64, Stopped> {
    if depth == 0 { Ok(1) } else { leaves(&mut path.clone(), depth, &mut NodeCounter::new(control, None)) }
}

fn leaves<G: Rules>(path: &mut GamePath<G>, depth: u8, meter: &mut NodeCounter) -> Result<u64, Stopped> {
    let moves = path.legal();
    if depth == 1 || moves.is_empty() {
        return Ok(moves.len().max(1) as u64);
    }
    meter.count_and_check()?;
    if depth == 2
        && let Some(total) = path.current().perft_2(moves)
    {
        return Ok(total);
    }
    let mut total = 0;
    for mv in moves {
        path.play(mv);
        total += if depth == 2 { path.legal().len().max(1) as u64 } else { leaves(path, depth - 1, meter)? };
        path.undo();
    }
    Ok(total)
}
