//! Retrograde analysis, one layer of positions with equally many seeds at a time.
//!
//! A capture leads to a layer that is done. Within the layer every worth starts at nothing, and a
//! position is worked out again whenever one that it leads to has changed. A worth only moves away
//! from nothing, and only for a reason that ends in a capture or the end of the game, so a cycle
//! earns nothing.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU16, AtomicU64};

use anyhow::{Context, Result};
use arrayvec::ArrayVec;

use super::index::{place, positions_below, rows_at};
use super::{Table, Worth, look_up};
use crate::games::oware::sowing::unsow;
use crate::games::pits::Row;
use crate::search::tablebase::{LayerBytes, LayerProgress};
use crate::support::threads::run_all;

/// A thread takes so many words of marks at a time.
const CHUNK: usize = 1 << 10;

pub(super) fn layer_size(seeds: u8) -> u64 {
    positions_below(seeds + 1) - positions_below(seeds)
}

/// The memory that [`solve_layer`] takes: two bytes and a bit for each position.
pub fn working_bytes(seeds: u8) -> u64 {
    layer_size(seeds) * 17 / 8
}

struct Layer<'a, W, const OWNERS_KEEP: bool> {
    table: Table<W, OWNERS_KEEP>,
    seeds: u8,
    /// The finished layers.
    below: &'a [u8],
    codes: Vec<AtomicU16>,
    /// A bit for each position that has to be worked out again.
    marks: Vec<AtomicU64>,
}

/// The bytes of the layer with so many seeds.
pub(super) fn solve_layer<W: Worth, const OWNERS_KEEP: bool>(
    table: Table<W, OWNERS_KEEP>,
    seeds: u8,
    below: &[u8],
    threads: usize,
    progress: LayerProgress,
) -> Result<LayerBytes> {
    let size = usize::try_from(layer_size(seeds))?;
    let codes = filled(size, |_| AtomicU16::new(0))?;
    let marks = filled(size.div_ceil(64), |word| AtomicU64::new(u64::MAX >> (64 * (word + 1)).saturating_sub(size)))?;
    let layer = Layer { table, seeds, below, codes, marks };
    while layer.marks.iter().any(|word| word.load(Relaxed) != 0) {
        let (chunks, next) = (layer.marks.len().div_ceil(CHUNK), AtomicU64::new(0));
        run_all(threads.min(chunks), |_| {
            while let chunk = next.fetch_add(1, Relaxed) as usize
                && chunk < chunks
            {
                progress((chunk * CHUNK..layer.marks.len()).take(CHUNK).map(|word| layer.revisit(word)).sum());
            }
            Ok(())
        })?;
    }
    let width = if seeds < W::TWO_BYTE_SEEDS { 1 } else { 2 };
    Ok(Box::new(layer.codes.into_iter().flat_map(move |code| code.into_inner().to_le_bytes().into_iter().take(width))))
}

fn filled<T>(length: usize, item: impl Fn(usize) -> T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).context("the system refused the memory")?;
    items.extend((0..length).map(item));
    Ok(items)
}

impl<W: Worth, const OWNERS_KEEP: bool> Layer<'_, W, OWNERS_KEEP> {
    /// Works out the marked positions of one word, and says how many there were.
    fn revisit(&self, word: usize) -> u64 {
        if self.marks[word].load(Relaxed) == 0 {
            return 0;
        }
        let marks = self.marks[word].swap(0, SeqCst);
        let mut changed = ArrayVec::<_, 64>::new();
        for bit in crate::rules::MoveSet::from_bits(marks) {
            let place = word * 64 + bit.index();
            let (own, other) = rows_at(self.seeds, place as u64);
            let code = self.table.worth_from(own, other, |own, other| self.worth(own, other)).code();
            if code != self.codes[place].load(Relaxed) {
                self.codes[place].store(code, Relaxed);
                changed.push((own, other));
            }
        }
        // Whoever clears a mark that we find set must see the new worth.
        std::sync::atomic::fence(SeqCst);
        for (own, other) in changed {
            unsow(other, own, |own, other| self.mark(place(own, other) as usize));
        }
        marks.count_ones().into()
    }

    #[inline]
    fn worth(&self, own: Row, other: Row) -> W {
        look_up(self.below, own, other).unwrap_or_else(|| W::of(self.codes[place(own, other) as usize].load(SeqCst)))
    }

    #[inline]
    fn mark(&self, place: usize) {
        let (word, bit) = (&self.marks[place / 64], 1 << (place % 64));
        if word.load(SeqCst) & bit == 0 {
            word.fetch_or(bit, SeqCst);
        }
    }
}
