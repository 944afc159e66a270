//! What a solver has proven about a position. The table keeps it under the whole position, since
//! a hash key could make a proof false.

use super::{Record, TranspositionTable};
use crate::rules::Move;
use crate::support::random::mix;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolverEntry {
    pub lower: i8,
    pub upper: i8,
    pub best_move: Move,
    /// How costly it was to find; cheap proofs are overwritten first.
    pub depth: u8,
    /// For the solver's own use.
    pub tag: u8,
}

impl TranspositionTable {
    #[inline(always)]
    pub fn prefetch_solver(&self, identity: [u64; 2]) {
        self.prefetch(keys(identity));
    }

    #[inline(always)]
    pub fn probe_solver(&self, identity: [u64; 2]) -> Option<SolverEntry> {
        self.get(keys(identity)).map(|Record { facts, effort }| {
            let [lower, upper, best, tag, ..] = facts.to_le_bytes();
            SolverEntry { lower: lower as i8, upper: upper as i8, best_move: Move(best), depth: effort, tag }
        })
    }

    #[inline(always)]
    pub fn store_solver(
        &self,
        identity: [u64; 2],
        SolverEntry { lower, upper, best_move: best, depth: effort, tag }: SolverEntry,
    ) {
        let facts = u32::from_le_bytes([lower as u8, upper as u8, best.0, tag]).into();
        self.put(keys(identity), Record { facts, effort });
    }
}

/// No two positions have the same keys, since both steps can be undone. Each key depends on all
/// of the position, so halves of two proofs that threads wrote at once match a third only by
/// a chance of about one in 2⁶⁴.
#[inline(always)]
fn keys([low, high]: [u64; 2]) -> [u64; 2] {
    let second = mix(low) ^ high;
    [mix(second) ^ low, second]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_fighting_over_one_bucket_never_read_a_mixed_slot() {
        let table = TranspositionTable::new(1).unwrap();
        let proof = |n: u8| SolverEntry { lower: -(n as i8), upper: n as i8, best_move: Move(n), depth: 1, tag: n };
        let identity = |n: u8| [u64::from(n % 2), u64::from(n / 2)];
        std::thread::scope(|scope| {
            for offset in 0..2 {
                let table = &table;
                scope.spawn(move || {
                    for round in 0..200_000_u32 {
                        let n = ((round + offset) % 5) as u8;
                        table.store_solver(identity(n), proof(n));
                        assert!(table.probe_solver(identity(4 - n)).is_none_or(|found| found == proof(4 - n)));
                    }
                });
            }
        });
        table.store_solver(identity(3), proof(3));
        assert_eq!(table.probe_solver(identity(3)), Some(proof(3)));
    }
}
