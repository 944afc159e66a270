//! Retrograde analysis, one layer at a time.
//!
//! A capture leads to a smaller layer, which is already solved. Moves without a capture stay in the layer and can
//! form cycles, so the layer is solved by iterating to a fixed point. Every value starts at zero. Whenever a value
//! changes, the position's predecessors are marked as dirty and are computed again.
//!
//! A value only ever moves away from zero, and only because of a line that ends in a capture or in the end of the
//! game. So the iteration stops, and a cycle earns nothing.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicU16, AtomicU64};

use anyhow::{Context, Result};
use arrayvec::ArrayVec;

use super::index::{index_in_layer, layer_size, position_at_index};
use super::{Generator, TableValue, probe};
use crate::games::oware::sowing::unsow;
use crate::games::pits::Row;
use crate::search::tablebase::{LayerBytes, LayerProgress};
use crate::support::threads::run_all;

/// A thread claims this many words of dirty bits at a time.
const WORDS_PER_CHUNK: usize = 1 << 10;

/// The memory that [`solve_layer`] takes: two bytes and a bit for each position.
pub fn working_bytes(seeds: u8) -> u64 {
    layer_size(seeds) * 17 / 8
}

struct Layer<'a, V, const OWNERS_KEEP: bool> {
    generator: Generator<V, OWNERS_KEEP>,
    seeds: u8,
    /// The finished layers.
    below: &'a [u8],
    codes: Vec<AtomicU16>,
    /// One bit for each position, which is set while its value has to be computed again.
    dirty: Vec<AtomicU64>,
}

/// Solves the layer with `seeds` seeds, and returns its bytes. `below` holds all the smaller layers.
pub(super) fn solve_layer<V: TableValue, const OWNERS_KEEP: bool>(
    generator: Generator<V, OWNERS_KEEP>,
    seeds: u8,
    below: &[u8],
    threads: usize,
    progress: LayerProgress,
) -> Result<LayerBytes> {
    let size = usize::try_from(layer_size(seeds))?;
    let codes = try_vec_from_fn(size, |_| AtomicU16::new(0))?;
    // Every position starts dirty. The shift clears the unused bits of the last word.
    let dirty =
        try_vec_from_fn(size.div_ceil(64), |word| AtomicU64::new(u64::MAX >> (64 * (word + 1)).saturating_sub(size)))?;
    let layer = Layer { generator, seeds, below, codes, dirty };
    while layer.dirty.iter().any(|word| word.load(Relaxed) != 0) {
        let chunks = layer.dirty.len().div_ceil(WORDS_PER_CHUNK);
        let next_chunk = AtomicU64::new(0);
        run_all(threads.min(chunks), |_| {
            while let chunk = next_chunk.fetch_add(1, Relaxed) as usize
                && chunk < chunks
            {
                let words = (chunk * WORDS_PER_CHUNK..layer.dirty.len()).take(WORDS_PER_CHUNK);
                progress(words.map(|word| layer.update_word(word)).sum());
            }
            Ok(())
        })?;
    }
    let width = if seeds < V::TWO_BYTE_SEEDS { 1 } else { 2 };
    Ok(Box::new(layer.codes.into_iter().flat_map(move |code| code.into_inner().to_le_bytes().into_iter().take(width))))
}

/// A layer can be larger than memory, so a failed allocation is an error instead of an abort.
fn try_vec_from_fn<T>(length: usize, item: impl Fn(usize) -> T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).context("the system refused the memory")?;
    items.extend((0..length).map(item));
    Ok(items)
}

impl<V: TableValue, const OWNERS_KEEP: bool> Layer<'_, V, OWNERS_KEEP> {
    /// Recomputes the dirty positions of one word, and returns how many there were.
    fn update_word(&self, word: usize) -> u64 {
        if self.dirty[word].load(Relaxed) == 0 {
            return 0;
        }
        let dirty = self.dirty[word].swap(0, SeqCst);
        let mut changed = ArrayVec::<_, 64>::new();
        for bit in crate::rules::MoveSet::from_bits(dirty) {
            let index = word * 64 + bit.index();
            let (own, other) = position_at_index(self.seeds, index as u64);
            let code = self.generator.value_from_successors(own, other, |own, other| self.value(own, other)).encode();
            if code != self.codes[index].load(Relaxed) {
                self.codes[index].store(code, Relaxed);
                changed.push((own, other));
            }
        }
        // `mark_dirty` skips a bit that is already set. The fence ensures that the thread that clears such a bit
        // sees the new value.
        std::sync::atomic::fence(SeqCst);
        for (own, other) in changed {
            unsow(other, own, |own, other| self.mark_dirty(index_in_layer(own, other) as usize));
        }
        dirty.count_ones().into()
    }

    /// A successor's value: from a smaller layer after a capture, and otherwise from this one.
    #[inline]
    fn value(&self, own: Row, other: Row) -> V {
        probe(self.below, own, other)
            .unwrap_or_else(|| V::decode(self.codes[index_in_layer(own, other) as usize].load(SeqCst)))
    }

    #[inline]
    fn mark_dirty(&self, index: usize) {
        let (word, bit) = (&self.dirty[index / 64], 1 << (index % 64));
        if word.load(SeqCst) & bit == 0 {
            word.fetch_or(bit, SeqCst);
        }
    }
}
