//! Discs that can never be flipped, which cap the opponent's final score.

use super::board::Board;

const NOT_LEFT: u64 = 0xFEFE_FEFE_FEFE_FEFE;
const NOT_RIGHT: u64 = 0x7F7F_7F7F_7F7F_7F7F;

/// Each axis: its step, and where a step up and a step down may land without wrapping.
const AXES: [(u32, u64, u64); 4] =
    [(1, NOT_LEFT, NOT_RIGHT), (8, u64::MAX, u64::MAX), (9, NOT_LEFT, NOT_RIGHT), (7, NOT_RIGHT, NOT_LEFT)];

/// Some of the mover's opponent's stable discs; never one too many.
///
/// A disc is safe along an axis if its line is full, or it touches the rim or a stable disc of
/// its own colour there. One that is safe along all four is stable.
#[inline(always)]
pub fn stable_opponents<const N: usize>(board: Board<N>) -> u64 {
    let safe = AXES.map(|(step, lands_up, lands_down)| {
        let inner = Board::<N>::SQUARES << step & lands_up & Board::<N>::SQUARES >> step & lands_down;
        !(inner & lines_through(board.empties(), step, lands_up, lands_down))
    });
    let mut stable = 0;
    loop {
        let mut grown = board.other;
        for (safe, (step, ..)) in safe.into_iter().zip(AXES) {
            // A step that wraps lands on the rim, which is safe anyway.
            grown &= safe | stable << step | stable >> step;
        }
        if grown == stable {
            return stable;
        }
        stable = grown;
    }
}

/// Every square on a line of this axis that holds one of `seeds`.
#[inline(always)]
fn lines_through(seeds: u64, step: u32, mut lands_up: u64, mut lands_down: u64) -> u64 {
    let (mut up, mut down) = (seeds, seeds);
    for shift in [step, 2 * step, 4 * step] {
        up |= up << shift & lands_up;
        down |= down >> shift & lands_down;
        lands_up &= lands_up << shift;
        lands_down &= lands_down >> shift;
    }
    up | down
}

#[cfg(test)]
mod tests {
    use super::super::Othello;
    use super::*;
    use crate::game::Rules;
    use crate::random::Random;

    fn stable_discs_stay<const N: usize>() {
        let mut random = Random::new(2, N as u64);
        let mut found = 0;
        for _ in 0..500 {
            let (mut position, mut stable) = (Othello::<N>::start(), [0; 2]);
            while let Some(mv) = random.pick(position.moves()) {
                stable[position.mover.opponent().index()] |= stable_opponents(position.board);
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
