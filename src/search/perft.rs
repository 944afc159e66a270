//! Counting the leaves of the game tree, which tests the rules and times them.

use super::{Control, Meter, Stopped};
use crate::rules::{Path, Rules};

/// A pass is a ply, and a game that ends before `depth` is one leaf.
pub fn perft<G: Rules>(path: &Path<G>, depth: u8, control: &Control) -> Result<u64, Stopped> {
    if depth == 0 { Ok(1) } else { leaves(&mut path.clone(), depth, &mut Meter::new(control, None)) }
}

fn leaves<G: Rules>(path: &mut Path<G>, depth: u8, meter: &mut Meter) -> Result<u64, Stopped> {
    let moves = path.legal();
    if depth == 1 || moves.is_empty() {
        return Ok(moves.len().max(1) as u64);
    }
    meter.tick()?;
    if depth == 2
        && let Some(total) = path.current().count_replies(moves)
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
