//! The solvers' entries in the transposition table. They are stored under the whole position, because a collision of
//! hash keys could make a proof false.

use super::{RawEntry, TranspositionTable};
use crate::rules::Move;
use crate::support::random::mix;

/// Both bounds are kept, because a solver closes in on a value with null-window searches from either side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolverEntry {
    pub lower: i8,
    pub upper: i8,
    pub best_move: Move,
    /// A measure of what the entry cost to find. Cheap entries are replaced first.
    pub depth: u8,
    /// A byte that each solver uses in its own way.
    pub tag: u8,
}

impl TranspositionTable {
    #[inline(always)]
    pub fn prefetch_solver(&self, exact_key: [u64; 2]) {
        self.buckets.prefetch(scramble(exact_key)[0]);
    }

    #[inline(always)]
    pub fn probe_solver(&self, exact_key: [u64; 2]) -> Option<SolverEntry> {
        let RawEntry { payload, depth } = self.probe_raw(scramble(exact_key))?;
        let [lower, upper, best_move, tag, ..] = payload.to_le_bytes();
        Some(SolverEntry { lower: lower as i8, upper: upper as i8, best_move: Move(best_move), depth, tag })
    }

    #[inline(always)]
    pub fn store_solver(&self, exact_key: [u64; 2], SolverEntry { lower, upper, best_move, depth, tag }: SolverEntry) {
        let payload = u32::from_le_bytes([lower as u8, upper as u8, best_move.0, tag]).into();
        self.store_raw(scramble(exact_key), RawEntry { payload, depth });
    }
}

/// Two rounds of a Feistel network. They can be undone, so no two positions get the same keys. Each key depends on the
/// whole position, so halves of two entries that were written at once match a third position by a chance of about 2⁻⁶⁴.
#[inline(always)]
fn scramble([low, high]: [u64; 2]) -> [u64; 2] {
    let second = mix(low) ^ high;
    [mix(second) ^ low, second]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_fighting_over_one_bucket_never_read_a_mixed_slot() {
        let table = TranspositionTable::new(1).unwrap();
        let entry = |n: u8| SolverEntry { lower: -(n as i8), upper: n as i8, best_move: Move(n), depth: 1, tag: n };
        let exact_key = |n: u8| [u64::from(n % 2), u64::from(n / 2)];
        std::thread::scope(|scope| {
            for offset in 0..2 {
                let table = &table;
                scope.spawn(move || {
                    for round in 0..200_000_u32 {
                        let n = ((round + offset) % 5) as u8;
                        table.store_solver(exact_key(n), entry(n));
                        assert!(table.probe_solver(exact_key(4 - n)).is_none_or(|found| found == entry(4 - n)));
                    }
                });
            }
        });
        table.store_solver(exact_key(3), entry(3));
        assert_eq!(table.probe_solver(exact_key(3)), Some(entry(3)));
    }
}
