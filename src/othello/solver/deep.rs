//! The deep tier: few nodes with large trees under them, so every way to prune is worth trying.

use super::ordering::{Candidate, Candidates};
use super::{DEEP_EMPTIES, Solver};
use crate::game::Move;
use crate::othello::board::Board;
use crate::othello::kernel::Kernel;
use crate::search::{Proof, Stopped};

/// A bound on the margin, and the square that gave it.
pub type Best = (i32, u8);

impl<K: Kernel, const N: usize> Solver<'_, K, N> {
    pub(super) fn deep(&mut self, board: Board<N>, moves: u64, bar: i32) -> Result<i32, Stopped> {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.meter.tick()?;
                if moves == 0 {
                    let replies = board.pass().moves(self.kernel);
                    return Ok(if replies == 0 {
                        board.final_margin()
                    } else {
                        -self.deep(board.pass(), replies, -bar)?
                    });
                }
                if let Some(ceiling) = Self::ceiling_below(board, bar) {
                    return Ok(ceiling);
                }
                let empties = board.empties().count_ones();
                let blank = Proof { lower: i8::MIN, upper: i8::MAX, best: Move::PASS, effort: empties as u8, tag: 0 };
                let known = self.table.get(board.identity()).unwrap_or(blank);
                if i32::from(known.lower) > bar {
                    return Ok(known.lower.into());
                }
                if i32::from(known.upper) < bar {
                    return Ok(known.upper.into());
                }

                let (margin, square) = self.best_candidate(board, moves, bar, known.best)?;
                let proof = if margin > bar {
                    Proof { lower: margin as i8, best: Move(square), ..known }
                } else {
                    Proof { upper: margin as i8, ..known }
                };
                self.table.put(board.identity(), proof);
                Ok(margin)
            },
        )
    }

    #[inline(always)]
    fn best_candidate(&mut self, board: Board<N>, moves: u64, bar: i32, favourite: Move) -> Result<Best, Stopped> {
        let empties = board.empties().count_ones();
        let mut candidates = Candidates::new();
        candidates.fastest_first(self.kernel, board, moves);
        if empties > DEEP_EMPTIES
            && let Some(refutation) = self.known_refutation(candidates.as_slice(), bar)
        {
            return Ok(refutation);
        }
        candidates.weigh(self.kernel, empties);
        candidates.put_first(favourite.0);

        let mut best = (i32::MIN, 0);
        while best.0 < bar
            && let Some(candidate) = candidates.take_best()
        {
            best = best.max(self.try_candidate(candidate, bar)?);
            if best.0 < bar && self.crew.hires_for(empties, candidates.as_slice().len()) {
                return Ok(best.max(self.split(candidates, bar)?));
            }
        }
        Ok(best)
    }

    /// Enhanced transposition cutoff: the table may already know a move that clears the bar.
    #[inline(always)]
    fn known_refutation(&self, candidates: &[Candidate<N>], bar: i32) -> Option<Best> {
        for candidate in candidates {
            self.table.prefetch(candidate.after.identity());
        }
        candidates.iter().find_map(|candidate| {
            let margin = -i32::from(self.table.get(candidate.after.identity())?.upper);
            (margin > bar).then_some((margin, candidate.square))
        })
    }

    #[inline(always)]
    pub(super) fn try_candidate(&mut self, candidate: Candidate<N>, bar: i32) -> Result<Best, Stopped> {
        let Candidate { after, replies, square, .. } = candidate;
        let is_deep = after.empties().count_ones() >= DEEP_EMPTIES;
        let reply = if is_deep { self.deep(after, replies, -bar)? } else { self.middle(after, replies, -bar) };
        Ok((-reply, square))
    }
}
