//! A search with nothing but the rules, for tests to hold proofs to.

use super::{GamePath, Move, Rules};

/// Whether the mover can get a final margin of at least `least` under the real rules, repetition
/// included; `None` once `nodes` have run out.
pub fn can_get<G: Rules>(path: &mut GamePath<G>, least: i32, nodes: &mut u64) -> Option<bool> {
    *nodes = nodes.checked_sub(1)?;
    if path.legal().is_empty() {
        return Some(path.displayed().margin() >= least);
    }
    for mv in path.legal() {
        if gets(path, mv, least, nodes)? {
            return Some(true);
        }
    }
    Some(false)
}

/// The same, for one move.
pub fn gets<G: Rules>(path: &mut GamePath<G>, mv: Move, least: i32, nodes: &mut u64) -> Option<bool> {
    let mover = path.current().mover();
    path.play(mv);
    let answer = if path.current().mover() == mover {
        can_get(path, least, nodes)
    } else {
        can_get(path, 1 - least, nodes).map(|is_refuted| !is_refuted)
    };
    path.undo();
    answer
}
