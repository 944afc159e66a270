//! The middle tier: worth ordering by mobility, but not worth a trip to the shared table.

use super::Solver;
use super::last_empties::odd_quadrants;
use super::ordering::Queue;
use crate::games::othello::board::Board;
use crate::games::othello::kernel::Kernel;
use crate::games::othello::parameters::PARAMETERS;
use crate::rules::Margin;

/// From so many empty squares down, the `last` tier takes over.
const LAST_EMPTIES: u32 = 5;

#[derive(Clone, Copy)]
struct Bounds {
    identity: [u64; 2],
    lower: i8,
    upper: i8,
}

impl Bounds {
    #[inline(always)]
    fn beyond(&self, identity: [u64; 2], bar: Margin) -> Option<Margin> {
        let (lower, upper) = (i32::from(self.lower), i32::from(self.upper));
        (self.identity == identity && (lower > bar || upper < bar)).then_some(if lower > bar { lower } else { upper })
    }
}

/// One thread's recent results, few enough to stay in the processor's cache.
pub struct Cache(Box<[Bounds]>);

impl Cache {
    /// For solving `board`. A small tree would take less time than clearing a large cache.
    pub fn new<const N: usize>(board: Board<N>) -> Self {
        let slots = 1 << board.empties().count_ones().saturating_sub(LAST_EMPTIES).min(PARAMETERS.cache_bits);
        Self(vec![Bounds { identity: [0; 2], lower: i8::MIN, upper: i8::MAX }; slots].into())
    }

    #[inline(always)]
    fn slot(&mut self, identity: [u64; 2]) -> &mut Bounds {
        // Quicker than the table's hash, and good enough for so few slots.
        let mixed = identity[0].wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ identity[1].wrapping_mul(0xD6E8_FEB8_6659_FD93);
        &mut self.0[(mixed >> 48) as usize & (self.0.len() - 1)]
    }
}

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    /// `moves` are the mover's, which ordering has usually found already.
    #[inline(always)]
    pub(super) fn middle(&mut self, board: Board<N>, moves: u64, bar: Margin) -> Margin {
        if board.empties().count_ones() == LAST_EMPTIES {
            self.last_five(board, moves, bar)
        } else {
            self.cached(board, moves, bar)
        }
    }

    fn cached(&mut self, board: Board<N>, moves: u64, bar: Margin) -> Margin {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.count();
                if moves == 0 {
                    let replies = board.pass().moves(self.kernel);
                    return if replies == 0 { board.final_margin() } else { -self.cached(board.pass(), replies, -bar) };
                }
                let identity = board.identity();
                if let Some(bound) = self.cache.slot(identity).beyond(identity, bar) {
                    return bound;
                }
                if let Some(ceiling) = self.ceiling_below(board, bar) {
                    return ceiling;
                }
                let best = self.quickest_first(board, moves, bar);
                let (lower, upper) = if best > bar { (best as i8, i8::MAX) } else { (i8::MIN, best as i8) };
                *self.cache.slot(identity) = Bounds { identity, lower, upper };
                best
            },
        )
    }

    #[inline(always)]
    fn quickest_first(&mut self, board: Board<N>, mut moves: u64, bar: Margin) -> Margin {
        if moves.is_power_of_two() {
            let after = board.play(self.kernel, moves.trailing_zeros() as u8);
            return -self.middle(after, after.moves(self.kernel), -bar);
        }
        let mut best = i32::MIN;
        while moves != 0 {
            let brood = self.kernel.brood(board.own, board.other, moves);
            let mut queue = Queue::of::<K, N>(&brood, moves, odd_quadrants(board.empties()));
            while let Some(lane) = queue.take_best(self.kernel) {
                let after = Board { own: brood.own[lane], other: brood.other[lane] };
                best = best.max(-self.middle(after, brood.replies[lane] & Board::<N>::SQUARES, -bar));
                if best > bar {
                    return best;
                }
                moves ^= brood.placed[lane];
            }
        }
        best
    }
}
