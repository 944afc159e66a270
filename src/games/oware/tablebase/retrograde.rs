//! Retrograde analysis, one layer at a time.
//!
//! It finds the margin that one side, the *claimant*, is sure of in each position, with either side to move. A capture
//! or the end of the game is an *exit* from the layer, and its value is known. Quiet moves can form cycles, so the
//! layer is solved by iterating to a fixed point. Values start at the worst, and are *raised* as minimax allows. That
//! gives what the claimant can force by way of exits.
//!
//! The claimant can often do better, by *steering* the repetition. Suppose that it has a strategy under which every
//! cycle holds only positions where a repetition would give it some margin. The first position to be repeated lies on
//! a cycle, so it is sure of that margin. This is a co-Büchi game, and a nested fixed point solves it:
//!
//! 1. Hope that each position is worth what a repetition there would give, if that is more than its value.
//! 2. *Lower* the values until minimax supports them all. A hope survives only if the claimant can stay among such
//!    positions for ever, or reach one that was already worth as much.
//! 3. If any hope survived, raise the values as before, and start again.
//!
//! The claimant's move changes only when another is strictly better. So it leads to a position that got its value
//! earlier, or from one surviving hope to another, and that makes it the strategy.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI8, AtomicI64, AtomicU8, AtomicU16, AtomicU64, AtomicUsize};

use anyhow::{Context, Result};

use super::encoding::{Bounds, MOVES_PER_BYTE, bytes_per_code, pack_moves, read_bounds};
use super::index::layer_size;
use super::quiet_moves::{QuietMoves, Rows};
use super::{CycleRule, Generator};
use crate::games::pits::PITS;
use crate::rules::{Ending, MoveSet, Rules};
use crate::search::tablebase::{Format, LayerBytes, LayerProgress, Layers};
use crate::support::threads::run_all;

/// A thread claims this many positions at a time. It is a multiple of the 64 in a word of dirty bits.
const CHUNK: usize = 1 << 16;

/// In the strategy, this stands for the best exit.
const EXIT: u8 = PITS;

/// The memory that [`solve_layer`] takes. Each position has five bytes and two bits.
pub fn working_bytes(seeds: u8) -> u64 {
    layer_size(seeds) * 21 / 4 + QuietMoves::bytes(seeds)
}

/// Solves the layer with `seeds` seeds, and returns its bytes. `below` holds all the smaller layers.
pub(super) fn solve_layer<const OWNERS_KEEP: bool>(
    generator: Generator<OWNERS_KEEP>,
    seeds: u8,
    below: Layers,
    threads: usize,
    progress: LayerProgress,
) -> Result<LayerBytes> {
    let (cycle, size, most) = (generator.house.cycle, usize::try_from(layer_size(seeds))?, seeds.cast_signed());
    let layer = Layer {
        claimant: Turn::new(size, -most, most)?,
        opponent: Turn::new(size, -most, -most)?,
        strategy: try_vec_from_fn(size, |_| AtomicU8::new(EXIT))?,
        moves: QuietMoves::new(generator, seeds),
        threads,
        progress,
    };

    layer.for_each_position(|index, rows| {
        // A quiet move is valued as badly as can be, which leaves the best exit.
        let successor = |own, other| read_bounds(below, cycle, own, other).unwrap_or(Bounds::exactly(most));
        let exit =
            generator.bounds_from_successors(layer.moves.row(rows.first), layer.moves.row(rows.second), successor);
        layer.claimant.exits[index].store(exit.lower, Relaxed);
        layer.opponent.exits[layer.moves.index(rows.swapped())].store(-exit.upper, Relaxed);
    })?;
    layer.raise()?;

    // Under `cycle=none` even the plain format counts on repetitions, since they are worth the same everywhere.
    if below.format == Format::Steering || cycle == CycleRule::Nobody {
        let at_repetition = |rows: Rows| {
            let position = generator.position(layer.moves.row(rows.first), layer.moves.row(rows.second));
            position.final_position(Ending::Repetition).margin() as i8
        };
        while layer.steer(at_repetition)? {
            layer.raise()?;
        }
    }
    layer.into_bytes(below.format, cycle, seeds)
}

/// The positions with one side to move. They are indexed with the claimant's row first, whoever moves, so that
/// neighbouring positions have their successors in the same cache lines.
struct Turn {
    /// The claimant's margin. An extra one at the end is for the moves that are not quiet, and is never chosen.
    values: Vec<AtomicI8>,
    /// The claimant's margin after the mover's best exit.
    exits: Vec<AtomicI8>,
    /// One bit for each position, which is set while its value has to be computed again.
    dirty: Vec<AtomicU64>,
}

impl Turn {
    /// The other side chooses among these values, so the extra one is the best for this turn's mover.
    fn new(size: usize, worst: i8, best_for_mover: i8) -> Result<Self> {
        Ok(Self {
            values: try_vec_from_fn(size + 1, |index| {
                AtomicI8::new(if index < size { worst } else { best_for_mover })
            })?,
            exits: try_vec_from_fn(size, |_| AtomicI8::new(0))?,
            dirty: try_vec_from_fn(size.div_ceil(64), |_| AtomicU64::new(0))?,
        })
    }

    #[inline(always)]
    fn value(&self, index: usize) -> i8 {
        self.values[index].load(Relaxed)
    }

    #[inline(always)]
    fn mark_dirty(&self, index: usize) {
        self.dirty[index / 64].fetch_or(1 << (index % 64), Relaxed);
    }
}

struct Layer<'a> {
    claimant: Turn,
    opponent: Turn,
    /// The claimant's pit in each position, or `EXIT`.
    strategy: Vec<AtomicU8>,
    moves: QuietMoves,
    threads: usize,
    progress: LayerProgress<'a>,
}

impl Layer<'_> {
    /// Raises every value as far as minimax allows.
    fn raise(&self) -> Result<()> {
        for turn in [&self.claimant, &self.opponent] {
            for (word, bits) in turn.dirty.iter().enumerate() {
                // The shift clears the unused bits of the last word.
                bits.store(u64::MAX >> (64 * (word + 1)).saturating_sub(self.moves.size), Relaxed);
            }
        }
        self.settle::<true>().map(drop)
    }

    /// Sets the hopes and lowers them. Returns whether any survived.
    fn steer(&self, at_repetition: impl Fn(Rows) -> i8 + Sync) -> Result<bool> {
        let hoped = self.sum_over_chunks(|range| {
            let (mut locate, mut hoped) = (self.moves.locator(&range), 0);
            for start in range.clone().step_by(64) {
                let mut dirty = [0; 2];
                for index in start..range.end.min(start + 64) {
                    let hope = at_repetition(locate(index));
                    for (turn, dirty) in [&self.claimant, &self.opponent].into_iter().zip(&mut dirty) {
                        let value = turn.value(index);
                        turn.values[index].store(value.max(hope), Relaxed);
                        hoped += i64::from(value.max(hope) - value);
                        *dirty |= u64::from(hope > value) << (index % 64);
                    }
                }
                self.claimant.dirty[start / 64].store(dirty[0], Relaxed);
                self.opponent.dirty[start / 64].store(dirty[1], Relaxed);
            }
            hoped
        })?;
        Ok(self.settle::<false>()? < hoped)
    }

    /// Moves the values in one direction until none is dirty. Returns by how much they changed in all.
    ///
    /// A pass writes the values of one side and reads those of the other, so the order of its work does not matter.
    /// That gives the same strategy on any number of threads.
    fn settle<const RAISES: bool>(&self) -> Result<i64> {
        let mut total = 0;
        loop {
            total += self.sum_over_chunks(|range| self.update::<true, RAISES>(range))?;
            match self.sum_over_chunks(|range| self.update::<false, RAISES>(range))? {
                0 => return Ok(total),
                change => total += change,
            }
        }
    }

    /// Recomputes the dirty positions in `range`, and marks the predecessors that this may affect.
    fn update<const CLAIMANT_MOVES: bool, const RAISES: bool>(&self, range: Range<usize>) -> i64 {
        let (turn, other) =
            if CLAIMANT_MOVES { (&self.claimant, &self.opponent) } else { (&self.opponent, &self.claimant) };
        let is_beyond = |value: i8, another: i8| if RAISES { value > another } else { value < another };
        let (mut locate, mut visits, mut change) = (self.moves.locator(&range), 0, 0);
        for word in range.start / 64..range.end.div_ceil(64) {
            let dirty = turn.dirty[word].load(Relaxed);
            if dirty == 0 {
                continue;
            }
            turn.dirty[word].store(0, Relaxed);
            for index in MoveSet::from_bits(dirty).map(|bit| 64 * word + bit.index()) {
                let (rows, old, exit) = (locate(index), turn.value(index), turn.exits[index].load(Relaxed));
                let successors =
                    self.moves.successors(rows, CLAIMANT_MOVES).map(|(pit, next)| (pit, other.value(next)));
                let mut new = exit;
                if CLAIMANT_MOVES && RAISES {
                    new = self.improve_strategy(index, exit, successors);
                } else {
                    for (_, value) in successors {
                        new = if CLAIMANT_MOVES { new.max(value) } else { new.min(value) };
                    }
                }
                visits += 1;
                if !is_beyond(new, old) {
                    continue;
                }
                turn.values[index].store(new, Relaxed);
                change += i64::from(new.abs_diff(old));
                for earlier in self.moves.predecessors(rows, !CLAIMANT_MOVES) {
                    // A side that dislikes the change is affected only if this position was its choice.
                    let (value, is_welcome) = (other.value(earlier), CLAIMANT_MOVES != RAISES);
                    if is_beyond(new, value) & (is_welcome | !is_beyond(old, value)) {
                        other.mark_dirty(earlier);
                    }
                }
            }
        }
        (self.progress)(visits);
        change
    }

    /// Chooses the claimant's best move, and returns its value. A tie goes to the exit, then to the move that was
    /// chosen before, and then to the first pit.
    #[inline(always)]
    fn improve_strategy(&self, index: usize, exit: i8, successors: impl Iterator<Item = (u8, i8)>) -> i8 {
        // One number orders the choices by value, then by precedence, then by pit, so that the loop has no branch.
        let rank =
            |value: i8, precedence: u8, pit: u8| i32::from(value) << 16 | i32::from(precedence) << 8 | i32::from(!pit);
        let chosen = self.strategy[index].load(Relaxed);
        let mut best = rank(exit, 2, EXIT);
        for (pit, value) in successors {
            best = best.max(rank(value, u8::from(pit == chosen), pit));
        }
        self.strategy[index].store(!best as u8, Relaxed);
        (best >> 16) as i8
    }

    fn into_bytes(mut self, format: Format, cycle: CycleRule, seeds: u8) -> Result<LayerBytes> {
        // The codes take the place of the exits in memory.
        (self.claimant.exits, self.opponent.exits) = Default::default();
        let codes = try_vec_from_fn(self.moves.size, |_| AtomicU16::new(0))?;
        self.for_each_position(|index, rows| {
            let (lower, upper) = (self.claimant.value(index), -self.opponent.value(self.moves.index(rows.swapped())));
            codes[index].store(Bounds { lower, upper }.encode(cycle, seeds), Relaxed);
            // A move is stored as the number of earlier pits that keep the value too. An exit comes first, and gets 0.
            let chosen = self.strategy[index].load(Relaxed);
            let comes_first =
                |&(pit, next): &(u8, usize)| (pit < chosen) & (chosen != EXIT) & (self.opponent.value(next) == lower);
            self.strategy[index].store(self.moves.successors(rows, true).filter(comes_first).count() as u8, Relaxed);
        })?;

        let (width, places) = (bytes_per_code(cycle, seeds), self.strategy);
        let bounds = codes.into_iter().flat_map(move |code| code.into_inner().to_le_bytes().into_iter().take(width));
        let moves = (0..places.len())
            .step_by(MOVES_PER_BYTE)
            .map(move |start| pack_moves(places[start..].iter().take(MOVES_PER_BYTE).map(|place| place.load(Relaxed))));
        Ok(if format == Format::Plain { Box::new(bounds) } else { Box::new(bounds.chain(moves)) })
    }

    fn for_each_position(&self, job: impl Fn(usize, Rows) + Sync) -> Result<()> {
        let work = |range: Range<usize>| {
            let mut locate = self.moves.locator(&range);
            range.for_each(|index| job(index, locate(index)));
            0
        };
        self.sum_over_chunks(work).map(drop)
    }

    /// Divides the layer among the threads, and adds up what `job` returns.
    fn sum_over_chunks(&self, job: impl Fn(Range<usize>) -> i64 + Sync) -> Result<i64> {
        let (size, next, sum) = (self.moves.size, AtomicUsize::new(0), AtomicI64::new(0));
        let work = |_| {
            while let start = next.fetch_add(CHUNK, Relaxed)
                && start < size
            {
                sum.fetch_add(job(start..size.min(start + CHUNK)), Relaxed);
            }
            Ok(())
        };
        // A layer takes hundreds of passes, and in a small one they are over before a thread would have started.
        match self.threads.min(size.div_ceil(CHUNK)) {
            1 => work(0)?,
            threads => run_all(threads, work)?,
        }
        Ok(sum.into_inner())
    }
}

/// A layer can be larger than memory, so a failed allocation is an error instead of an abort.
fn try_vec_from_fn<T>(length: usize, item: impl Fn(usize) -> T) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).context("the system refused the memory")?;
    items.extend((0..length).map(item));
    Ok(items)
}
