//! A search with nothing but the rules, for tests to hold proofs to.

use super::{Path, Rules};

/// Whether the mover can get at least `result` (-1, 0 or 1) under the real rules, repetition
/// included; `None` once `nodes` have run out.
pub fn can_get<G: Rules>(path: &mut Path<G>, result: i32, nodes: &mut u64) -> Option<bool> {
    *nodes = nodes.checked_sub(1)?;
    if path.legal().is_empty() {
        return Some(path.shown().margin().signum() >= result);
    }
    for mv in path.legal() {
        path.play(mv);
        let is_refuted = can_get(path, 1 - result, nodes)?;
        path.undo();
        if !is_refuted {
            return Some(true);
        }
    }
    Some(false)
}
