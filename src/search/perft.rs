//! Perft counts the leaves of the game tree. Known counts test the move generator, and the time measures its speed.

use super::{NodeCounter, SearchControl, Stopped};
use crate::rules::{GamePath, Rules};

/// A pass counts as a ply, and a game that ends before `depth` counts as one leaf.
pub fn perft<G: Rules>(path: &GamePath<G>, depth: u8, control: &SearchControl) -> Result<u64, Stopped> {
    if depth == 0 { Ok(1) } else { count_leaves(&mut path.clone(), depth, &mut NodeCounter::new(control, None)) }
}

fn count_leaves<G: Rules>(path: &mut GamePath<G>, depth: u8, counter: &mut NodeCounter) -> Result<u64, Stopped> {
    let moves = path.legal();
    // Bulk counting: the moves of the last ply are counted without being played.
    if depth == 1 || moves.is_empty() {
        return Ok(moves.len().max(1) as u64);
    }
    counter.count_and_check()?;
    if depth == 2
        && let Some(total) = path.current().perft_2(moves)
    {
        return Ok(total);
    }
    let mut total = 0;
    for mv in moves {
        path.play(mv);
        total += if depth == 2 { path.legal().len().max(1) as u64 } else { count_leaves(path, depth - 1, counter)? };
        path.undo();
    }
    Ok(total)
}
