//! Stable discs: those that can never be flipped again. The solver's stability cutoff uses them.

use super::board::Board;
use super::kernel::{Kernel, NO_WRAP_MASKS, SHIFTS};

/// Returns a subset of the opponent's stable discs. Missing some is safe, since that only weakens the bound.
#[inline(always)]
pub fn opponent_stable_discs<const N: usize>(kernel: impl Kernel, board: Board<N>) -> u64 {
    let inner = const { [inner::<N>(0), inner::<N>(1), inner::<N>(2), inner::<N>(3)] };
    kernel.stable_discs(board.other, board.empties(), inner)
}

/// The squares that have a neighbour on both sides along an axis. Only those can be outflanked along it.
const fn inner<const N: usize>(axis: usize) -> u64 {
    let squares = Board::<N>::SQUARES;
    let no_wrap = NO_WRAP_MASKS[0][axis];
    let has_lower_neighbour = (squares << SHIFTS[axis]) & no_wrap;
    let has_higher_neighbour = (squares & no_wrap) >> SHIFTS[axis];
    has_lower_neighbour & has_higher_neighbour
}

#[cfg(test)]
mod tests {
    use super::super::Othello;
    use super::*;
    use crate::rules::Rules;
    use crate::support::random::Random;

    fn stable_discs_stay<const N: usize>() {
        let mut random = Random::new(2, N as u64);
        let mut found = 0;
        for _ in 0..500 {
            let (mut position, mut stable) = (Othello::<N>::start(), [0; 2]);
            while let Some(mv) = random.pick(position.moves()) {
                stable[position.mover.opponent().index()] |=
                    opponent_stable_discs(crate::support::simd::Portable, position.board);
                position = position.play(mv);
                assert_eq!([stable[0] & position.discs()[0], stable[1] & position.discs()[1]], stable);
            }
            found += (stable[0] | stable[1]).count_ones() as usize;
        }
        assert!(found > 500 * N * N / 2, "most discs are stable before the end");
    }

    #[test]
    fn stable_discs_are_never_flipped() {
        stable_discs_stay::<4>();
        stable_discs_stay::<6>();
        stable_discs_stay::<8>();
    }
}
