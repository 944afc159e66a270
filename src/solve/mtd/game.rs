//! What the MTD(f) solver needs from a game.

use crate::rules::{Margin, Move};
use crate::search::{Searchable, Value};

/// Each `min_size` is the smallest [size](MtdSolvable::size) at which a technique saves more than it costs.
pub struct MtdParams {
    pub tt_min_size: u8,
    /// For enhanced transposition cutoffs.
    pub etc_min_size: u8,
    /// For sharing a node's moves with other threads.
    pub split_min_size: u8,
    /// For ordering moves by their evaluations.
    pub eval_min_size: u8,
    /// Above this size a search takes the place of the evaluation, and goes a ply deeper for every two more.
    pub look_ahead_size: u8,
    /// A node whose evaluation is this far below `beta` will probably search all its moves, in whatever order.
    pub fail_low_margin: Value,
    /// A move that leads `beta` by less than `safe_lead` may fail low. `risk_percent` of the shortfall is taken off
    /// its score.
    pub safe_lead: Value,
    pub risk_percent: Value,
}

pub trait MtdSolvable: Searchable {
    const PARAMS: MtdParams;

    /// How much is left to play for, such as the empty squares or the seeds in play.
    fn size(&self) -> u8;

    /// The lowest and the highest final margin that the mover can get, going by what each side is already sure of.
    fn secured_range(&self) -> (Margin, Margin) {
        (i8::MIN.into(), i8::MAX.into())
    }

    /// A score for move ordering, on the scale of a value. It should favour moves that give a quick cutoff. The
    /// position `after` the move is normalized.
    fn solver_move_score(&self, mv: Move, after: &Self, moves_again: bool) -> Value;

    /// The position without what no longer affects play, such as the seeds in the stores, and the mover's lead from
    /// what was removed. Normalized positions transpose more often. Their moves match the original's, in the same
    /// order.
    fn normalized(&self) -> (Self, Margin) {
        (*self, 0)
    }
}
