//! The parallel search before the endgame, by a simple form of ABDADA.
//!
//! All threads search the same tree to the same depth, and share their results through the transposition table. Left
//! alone they would all do the same work. So a thread marks the move that it is searching as busy. Another thread that
//! comes to that move defers it, and searches its other moves first. By then the result is usually in the table.
//!
//! A node's first move is never deferred. It is the likeliest to cause a cutoff, so the threads divide its subtree.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::{Move, hash};

/// A smaller subtree is searched faster than two threads can agree about it.
pub const MIN_DEFER_DEPTH: u8 = 4;

/// A thread has one busy move for each ply of its line. If two moves share a slot, some work is done twice.
const SLOTS: usize = 1 << 13;

/// Each slot holds the hash of a position, a move and a depth, or else 0.
pub struct BusyMoves(Box<[AtomicU64]>);

impl BusyMoves {
    pub fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }

    /// Marks a move as busy until the claim is dropped. Gives `None` if it is busy already.
    pub fn claim(&self, position_key: u64, mv: Move, depth: u8) -> Option<Claim<'_>> {
        let key = hash([position_key, u16::from_le_bytes([mv.0, depth]).into()]);
        let slot = &self.0[key as usize % SLOTS];
        (slot.swap(key, Relaxed) != key).then(|| Claim(slot))
    }
}

pub struct Claim<'a>(&'a AtomicU64);

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
