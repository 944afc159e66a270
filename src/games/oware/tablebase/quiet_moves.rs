//! The moves that capture nothing, and so stay within a layer, in a form that is quick to follow in both directions.
//!
//! A list of every position's successors would take far more memory than the table. But a move treats the two rows
//! separately: the sower's row changes by the pit alone, and the opponent's by how far the sowing reaches into it. A
//! position's index is also a sum of one term for each row. So small tables over the rows replace the sowing and the
//! indexing.

use std::hint::select_unpredictable;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::Generator;
use super::index::{index_in_layer, layer_size, row_at_index, row_index, rows_below};
use crate::games::pits::{PITS, Row};
use crate::rules::{Move, MoveSet, Rules};

/// A row's [`row_index`].
pub type RowIndex = u32;
const NO_ROW: RowIndex = RowIndex::MAX;

const LAST_PIT: u8 = PITS - 1;

/// The two rows of a position, in the order in which they are indexed. Which of them moves is given separately.
#[derive(Clone, Copy)]
pub struct Rows {
    pub first: RowIndex,
    pub second: RowIndex,
}

impl Rows {
    pub fn swapped(self) -> Self {
        Self { first: self.second, second: self.first }
    }

    #[inline(always)]
    fn swapped_unless(self, keep: bool) -> Self {
        if keep { self } else { self.swapped() }
    }
}

/// A move as the sower's row sees it.
#[derive(Clone, Copy)]
struct Sowing {
    /// The row after the move, or in a list of un-moves the row before it.
    row: RowIndex,
    pit: u8,
    /// The seeds that are still in the hand at the end of the sower's row.
    reach: u8,
}

pub struct QuietMoves {
    /// The number of positions in the layer.
    pub size: usize,
    rows: Vec<Row>,
    /// For each row, what it adds to a position's index as the second row.
    offsets: Vec<usize>,
    /// Positions with the same second row have consecutive indices. This has that row, and the end of its indices.
    runs: Vec<(usize, RowIndex)>,
    sowings: Vec<ArrayVec<Sowing, { PITS as usize }>>,
    unsowings: Vec<Vec<Sowing>>,
    /// By reach and then by row, what the opponent's row becomes, or `NO_ROW` if the move captures or starves it.
    row_after: Vec<RowIndex>,
    /// The inverse of `row_after`.
    row_before: Vec<RowIndex>,
}

impl QuietMoves {
    /// About the memory that the tables take.
    pub fn bytes(seeds: u8) -> u64 {
        rows_below(seeds + 1) * (180 + 2 * size_of::<RowIndex>() as u64 * u64::from(seeds))
    }

    pub fn new<const OWNERS_KEEP: bool>(generator: Generator<OWNERS_KEEP>, seeds: u8) -> Self {
        let rows: Vec<Row> = (0..rows_below(seeds + 1)).map(row_at_index).collect();
        let mut moves = Self {
            size: layer_size(seeds) as usize,
            offsets: Vec::new(),
            runs: Vec::new(),
            sowings: vec![ArrayVec::new(); rows.len()],
            unsowings: vec![Vec::new(); rows.len()],
            row_after: vec![NO_ROW; rows.len() * usize::from(seeds + 1)],
            row_before: vec![NO_ROW; rows.len() * usize::from(seeds + 1)],
            rows: rows.clone(),
        };
        let in_last_pit = |seeds| Row::new([0, 0, 0, 0, 0, seeds], 0);
        for (index, row) in (0..).zip(rows) {
            let rest = seeds - row.seeds();
            let offset = index_in_layer(in_last_pit(rest), row) - row_index(in_last_pit(rest));
            moves.offsets.push(offset as usize);
            moves.runs.push(((offset + rows_below(rest + 1)) as usize, index));

            for mv in MoveSet::from_bits(row.nonempty_pits()) {
                let after = row_index(generator.position(row, Row(0)).play(mv).other) as RowIndex;
                let sowing = Sowing { row: after, pit: mv.0, reach: (mv.0 + row.pit(mv.0)).saturating_sub(LAST_PIT) };
                moves.sowings[index as usize].push(sowing);
                moves.unsowings[after as usize].push(Sowing { row: index, ..sowing });
            }
            // From the last pit, a sowing reaches as far as it has seeds.
            for reach in 0..=rest {
                let next = generator.position(in_last_pit(reach), row).play(Move(LAST_PIT));
                if next.other.captured() == 0 && !next.own.is_empty() {
                    let after = row_index(next.own) as RowIndex;
                    let (forward, backward) = (moves.slot(reach, index), moves.slot(reach, after));
                    moves.row_after[forward] = after;
                    moves.row_before[backward] = index;
                }
            }
        }
        moves.runs.sort_unstable();
        moves
    }

    #[inline(always)]
    fn slot(&self, reach: u8, row: RowIndex) -> usize {
        usize::from(reach) * self.rows.len() + row as usize
    }

    #[inline(always)]
    pub fn row(&self, index: RowIndex) -> Row {
        self.rows[index as usize]
    }

    #[inline(always)]
    pub fn index(&self, rows: Rows) -> usize {
        self.offsets[rows.second as usize] + rows.first as usize
    }

    /// The inverse of [`Self::index`], for rising indices within `range`.
    #[inline(always)]
    pub fn locator(&self, range: &Range<usize>) -> impl FnMut(usize) -> Rows + use<'_> {
        let mut run = self.runs.partition_point(|&(end, _)| end <= range.start);
        move |index| {
            while self.runs[run].0 <= index {
                run += 1;
            }
            let second = self.runs[run].1;
            Rows { first: (index - self.offsets[second as usize]) as RowIndex, second }
        }
    }

    /// The pit of each move, and the index of the position after it. For a move that is not quiet, that is `size`.
    #[inline(always)]
    pub fn successors(&self, rows: Rows, first_moves: bool) -> impl Iterator<Item = (u8, usize)> {
        let Rows { first: sower, second: receiver } = rows.swapped_unless(first_moves);
        self.sowings[sower as usize].iter().map(move |sowing| {
            let receiver = self.row_after[self.slot(sowing.reach, receiver)];
            // Captures are too irregular for the processor to predict, so they cost less without a branch.
            let is_quiet = receiver != NO_ROW;
            let next = Rows { first: sowing.row, second: select_unpredictable(is_quiet, receiver, 0) };
            (sowing.pit, select_unpredictable(is_quiet, self.index(next.swapped_unless(first_moves)), self.size))
        })
    }

    /// The index of each position from which a quiet move leads here.
    #[inline(always)]
    pub fn predecessors(&self, rows: Rows, first_moved: bool) -> impl Iterator<Item = usize> {
        let Rows { first: sower, second: receiver } = rows.swapped_unless(first_moved);
        self.unsowings[sower as usize].iter().filter_map(move |sowing| {
            let before = Rows { first: sowing.row, second: self.row_before[self.slot(sowing.reach, receiver)] };
            (before.second != NO_ROW).then(|| self.index(before.swapped_unless(first_moved)))
        })
    }
}
