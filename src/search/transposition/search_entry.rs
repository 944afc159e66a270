//! The search's entries in the transposition table, which are stored under a 64-bit hash key.

use super::{RawEntry, TranspositionTable};
use crate::rules::Move;
use crate::search::{Bound, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchEntry {
    pub value: Value,
    /// It is `None` if the value depends on the path to the position, so that only the move is of use.
    pub bound: Option<Bound>,
    pub best_move: Move,
    pub depth: u8,
    /// Whether an evaluation or a pruning went into the value.
    pub is_estimate: bool,
}

impl SearchEntry {
    /// Whether the entry answers a search with this window.
    pub fn causes_cutoff(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Some(Bound::Lower) => self.value >= beta,
            Some(Bound::Upper) => self.value <= alpha,
            Some(Bound::Exact) => true,
            None => false,
        }
    }
}

/// From its top bit down, the payload has the value (24 bits), `is_estimate` (1), the bound (2) and the move (7).
impl TranspositionTable {
    #[inline]
    pub fn prefetch(&self, key: u64) {
        self.buckets.prefetch(key);
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Option<SearchEntry> {
        const BOUNDS: [Option<Bound>; 4] = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)];
        let RawEntry { payload, depth } = self.probe_raw([key])?;
        Some(SearchEntry {
            // Shifting up and down again extends the sign.
            value: ((payload >> 10) as Value) << 8 >> 8,
            is_estimate: payload >> 9 & 1 == 1,
            bound: BOUNDS[(payload >> 7 & 3) as usize],
            best_move: Move((payload & 127) as u8),
            depth,
        })
    }

    #[inline]
    pub fn store(&self, key: u64, SearchEntry { value, bound, best_move, depth, is_estimate }: SearchEntry) {
        let bound = match bound {
            None => 0,
            Some(Bound::Lower) => 1,
            Some(Bound::Upper) => 2,
            Some(Bound::Exact) => 3,
        };
        let payload = (value as u64) << 10 | u64::from(is_estimate) << 9 | bound << 7 | u64::from(best_move.0);
        self.store_raw([key], RawEntry { payload, depth });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::value::INFINITY;

    #[test]
    fn entries_come_back_until_the_table_is_cleared() {
        let mut table = TranspositionTable::new(1 << 10).unwrap();
        for value in [-INFINITY, -1, 0, INFINITY] {
            let entry =
                SearchEntry { value, bound: Some(Bound::Upper), best_move: Move::PASS, depth: 255, is_estimate: true };
            table.store(7, entry);
            table.new_search();
            assert_eq!((table.probe(7), table.probe(8)), (Some(entry), None));
            table.clear_for(u64::MAX);
            assert_eq!(table.probe(7), None);
        }
    }
}
