//! What a search has found out about a position, as the table keeps it under a hash key.

use super::{Record, TranspositionTable};
use crate::rules::Move;
use crate::search::Value;

/// How the true value relates to the stored one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Only the move is of use.
    Nothing,
    AtLeast,
    AtMost,
    Exactly,
}

impl Bound {
    /// What a fail-soft search of the window `alpha..beta` has shown by returning `value`.
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::AtLeast,
            _ if value <= alpha => Self::AtMost,
            _ => Self::Exactly,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchEntry {
    pub value: Value,
    pub bound: Bound,
    pub best: Move,
    pub depth: u8,
    /// Whether an evaluation or a pruning went into the value.
    pub guessed: bool,
}

impl SearchEntry {
    /// Whether the value lies beyond the window, so that a search could add nothing.
    pub fn settles(&self, alpha: Value, beta: Value) -> bool {
        match self.bound {
            Bound::Nothing => false,
            Bound::AtLeast => self.value >= beta,
            Bound::AtMost => self.value <= alpha,
            Bound::Exactly => true,
        }
    }
}

/// From the top, an entry's facts are its value (24 bits), guessed (1), bound (2) and move (7).
impl TranspositionTable {
    #[inline]
    pub fn probe(&self, key: u64) -> Option<SearchEntry> {
        const BOUNDS: [Bound; 4] = [Bound::Nothing, Bound::AtLeast, Bound::AtMost, Bound::Exactly];
        self.get([key]).map(|Record { facts, effort }| SearchEntry {
            value: ((facts >> 10) as Value) << 8 >> 8,
            guessed: facts >> 9 & 1 == 1,
            bound: BOUNDS[(facts >> 7 & 3) as usize],
            best: Move((facts & 127) as u8),
            depth: effort,
        })
    }

    #[inline]
    pub fn store(&self, key: u64, SearchEntry { value, bound, best, depth, guessed }: SearchEntry) {
        let facts = (value as u64) << 10 | u64::from(guessed) << 9 | (bound as u64) << 7 | u64::from(best.0);
        self.put([key], Record { facts, effort: depth });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::value::INFINITY;

    #[test]
    fn entries_come_back_until_they_are_forgotten() {
        let mut table = TranspositionTable::new(1 << 10).unwrap();
        for value in [-INFINITY, -1, 0, INFINITY] {
            let entry = SearchEntry { value, bound: Bound::AtMost, best: Move::PASS, depth: 255, guessed: true };
            table.store(7, entry);
            table.new_search();
            assert_eq!((table.probe(7), table.probe(8)), (Some(entry), None));
            table.clear();
            assert_eq!(table.probe(7), None);
        }
    }
}
