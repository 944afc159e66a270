//! Decides when a tablebase's bound is a proof although earlier positions could still be repeated.
//!
//! Suppose that a side claims some margin, and follows the tablebase's strategy from here on. The claim can fail only
//! by repeating an earlier position that is *bad* for it, one where a repetition gives less. There are two reasons why
//! a bad position cannot come back:
//!
//! - The side's bound was lower there than it is now. Under the strategy, the bound never falls.
//! - The side has followed the strategy ever since. No cycle of the strategy holds a position that gives less than the
//!   bound.
//!
//! Both remain true after the strategy's move and any reply. So a proven claim can be proven again at every later turn,
//! from the game's moves alone, and nothing has to be remembered between searches.

use crate::rules::{Ending, GamePath, Margin, Side};
use crate::search::HasTablebase;
use crate::search::tablebase::TablebaseView;

/// A claim that `side` gets a margin of at least `target`, with what matters about the way to the current position.
#[derive(Clone, Copy)]
pub struct Claim {
    pub side: Side,
    pub target: Margin,
    /// The side's highest bound in a bad position that could be repeated.
    highest_bad: Margin,
    /// The same, among the positions up to the one in which the side last left the strategy.
    highest_risk: Margin,
}

impl Claim {
    /// The claim in the last position of `path`.
    pub fn new<G: HasTablebase>(side: Side, target: Margin, path: &GamePath<G>, tablebase: &TablebaseView) -> Self {
        let start = path.repeatable_positions().last().map_or(path.plies(), |(index, _)| index);
        let steps = path.positions()[start..].windows(2);
        let first = Self { side, target, highest_bad: Margin::MIN, highest_risk: Margin::MIN };
        steps.fold(first, |claim, step| claim.after(&step[0], &step[1], tablebase))
    }

    /// The same claim where no earlier position can be repeated.
    pub fn afresh(self) -> Self {
        Self { highest_bad: Margin::MIN, highest_risk: Margin::MIN, ..self }
    }

    /// The same claim if the side has just left the strategy.
    pub fn off_strategy(self) -> Self {
        Self { highest_risk: self.highest_bad, ..self }
    }

    /// The claim after a move from `position` to `next`.
    pub fn after<G: HasTablebase>(mut self, position: &G, next: &G, tablebase: &TablebaseView) -> Self {
        if position.irreversible_state() != next.irreversible_state() {
            return self.afresh();
        }
        let at_repetition = || position.final_position(Ending::Repetition).margin() * position.sign_for(self.side);
        if let Some(bound) = self.reaching_bound(position, tablebase)
            && at_repetition() < self.target
        {
            self.highest_bad = self.highest_bad.max(bound);
        }
        let follows_strategy = || position.strategy_move(tablebase).is_some_and(|mv| position.play(mv) == *next);
        if self.highest_risk < self.highest_bad && position.mover() == self.side && !follows_strategy() {
            return self.off_strategy();
        }
        self
    }

    /// Whether the claim would hold in `position` if the game had no history.
    pub fn is_plausible<G: HasTablebase>(&self, position: &G, tablebase: &TablebaseView) -> bool {
        self.reaching_bound(position, tablebase).is_some()
    }

    /// Whether the strategy makes the claim true in `position`, where the game is not over by a repetition.
    pub fn is_proven<G: HasTablebase>(&self, position: &G, tablebase: &TablebaseView) -> bool {
        self.reaching_bound(position, tablebase).is_some_and(|bound| bound > self.highest_risk)
    }

    /// Whether a proof in `position` holds only because the side has followed the strategy so far.
    pub fn depends_on_moves<G: HasTablebase>(&self, position: &G, tablebase: &TablebaseView) -> bool {
        self.reaching_bound(position, tablebase).is_some_and(|bound| bound <= self.highest_bad)
    }

    /// The side's bound, if it reaches the target.
    fn reaching_bound<G: HasTablebase>(&self, position: &G, tablebase: &TablebaseView) -> Option<Margin> {
        bound_for(self.side, position, tablebase).filter(|&bound| bound >= self.target)
    }
}

/// The margin that the tablebase promises to `side`.
pub fn bound_for<G: HasTablebase>(side: Side, position: &G, tablebase: &TablebaseView) -> Option<Margin> {
    let (lower, upper) = position.margin_bounds(tablebase)?;
    Some(if position.mover() == side { lower } else { -upper })
}
