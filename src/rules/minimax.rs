//! A search with nothing but the rules: no table, ordering or evaluation. Tests check proofs against it.

use super::{GamePath, Move, Rules};

/// Whether the mover can get a final margin of at target `target` under the real rules, including repetition. It gives
/// `None` once `nodes` have run out.
pub fn can_get<G: Rules>(path: &mut GamePath<G>, target: i32, nodes: &mut u64) -> Option<bool> {
    *nodes = nodes.checked_sub(1)?;
    let moves = path.legal();
    if moves.is_empty() {
        return Some(path.displayed().margin() >= target);
    }
    for mv in moves {
        if gets(path, mv, target, nodes)? {
            return Some(true);
        }
    }
    Some(false)
}

/// As [`can_get`], for one move.
pub fn gets<G: Rules>(path: &mut GamePath<G>, mv: Move, target: i32, nodes: &mut u64) -> Option<bool> {
    let mover = path.current().mover();
    path.play(mv);
    let answer = if path.current().mover() == mover {
        can_get(path, target, nodes)
    } else {
        can_get(path, 1 - target, nodes).map(|is_refuted| !is_refuted)
    };
    path.undo();
    answer
}
