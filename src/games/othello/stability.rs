//! Discs that can never be flipped, which cap the opponent's final score.

use super::board::Board;
use super::kernel::{Kernel, LANDINGS, STEPS};

/// Some of the mover's opponent's stable discs; never one too many.
#[inline(always)]
pub fn stable_opponents<const N: usize>(kernel: impl Kernel, board: Board<N>) -> u64 {
    let inner = const { [inner::<N>(0), inner::<N>(1), inner::<N>(2), inner::<N>(3)] };
    kernel.stable(board.other, board.empties(), inner)
}

/// The squares with a neighbour on either side along an axis.
const fn inner<const N: usize>(axis: usize) -> u64 {
    let (squares, landings) = (Board::<N>::SQUARES, LANDINGS[0][axis]);
    squares << STEPS[axis] & landings & (squares & landings) >> STEPS[axis]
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
                    stable_opponents(crate::support::simd::Portable, position.board);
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
