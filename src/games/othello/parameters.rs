//! The tuned constants of Othello's search and solver.

use crate::rules::Margin;
use crate::search::{Confidence, Value};
use crate::solve::MtdParams;

pub struct Parameters {
    /// Midgame move ordering: the penalty for each reply that a move leaves.
    pub reply_cost: Value,
    pub time_allocation: TimeAllocation,

    /// ProbCut's margin in the midgame, in standard deviations. Any value from 1.1 to 1.6 does about as well.
    pub midgame_sigmas: f32,
    /// The least depth at which the midgame search tries ProbCut.
    pub probcut_min_depth: u8,
    /// The futility margin grows by this fraction for each ply of depth, since a wrong cut costs more in a deeper
    /// search.
    pub futility_growth_per_ply: f32,
    /// The standard deviation, in discs, between the evaluation and the final margin. It is `full_board_sigma`,
    /// minus `sigma_per_empty` for each empty square, clamped to `sigma_limits`.
    pub full_board_sigma: f32,
    pub sigma_per_empty: f32,
    pub sigma_limits: (f32, f32),
    /// A search of this depth removes half of that variance.
    pub half_variance_depth: f32,

    /// The solver takes over once iterative deepening is within this many plies of the end.
    pub presearch_gap: u8,
    /// The solver's selective passes. Each list applies from the given number of empty squares up.
    pub passes: &'static [(u8, &'static [Confidence])],
    /// With fewer empty squares the solver skips ProbCut, since an exact search is just as quick.
    pub probcut_min_empties: u32,
    /// Half the depth of the solver's ProbCut searches.
    pub probcut_half_depth: Ramp,
    pub effort: EffortParams,
    pub cost: CostWeights,
    /// The stability cutoff is tried only if two conditions hold. `alpha` must exceed the bound from all of the
    /// opponent's discs by more than the empty squares plus `stability_slack`. It must also exceed twice the empty
    /// squares minus `stability_reach`.
    pub stability_slack: Margin,
    pub stability_reach: Margin,
    /// The base-2 logarithm of the most slots in the middle tier's cache.
    pub local_cache_bits: u32,
    /// The fewest empty squares at a split point. A smaller tree would be finished before a helper thread joined
    /// in.
    pub split_min_empties: u32,

    pub wide: WideParams,
}

/// The constants that differ on 10×10.
pub struct WideParams {
    pub time_allocation: TimeAllocation,
    /// The pruning margins, as a percentage of those on 8×8.
    pub margin_percent: Value,
    /// The solver's move ordering counts replies from this many empty squares up.
    pub mobility_min_empties: u8,
    pub mtd: MtdParams,
    /// The solver's move ordering: the penalty for each reply, and the bonus for a quadrant with an odd number of
    /// empty squares.
    pub reply_cost: Value,
    pub parity_bonus: Value,
}

/// How the time on the clock is divided among the moves of a game.
pub struct TimeAllocation {
    /// Positions with at most this many empty squares are solved almost at once, and need no time.
    pub instant_empties: u32,
    /// From this many empty squares down, a search can see how the game is decided. Such a move gets
    /// `critical_percent` of the time of an earlier move.
    pub critical_empties: u32,
    pub critical_percent: u32,
}

impl TimeAllocation {
    /// The number of moves that the remaining time must cover, counted in moves as long as the current one.
    pub fn moves_to_go(&self, empties: u32) -> u32 {
        let critical = empties.min(self.critical_empties).saturating_sub(self.instant_empties);
        match empties.saturating_sub(self.critical_empties) {
            0 => critical.div_ceil(2).max(2),
            early => (early + critical * self.critical_percent / 100).div_ceil(2),
        }
    }
}

/// A number that is zero up to `start` empty squares, and then grows by one for every `step` more.
#[derive(Clone, Copy)]
pub struct Ramp {
    pub start: u32,
    pub step: u32,
}

impl Ramp {
    pub fn at(self, empties: u32) -> u32 {
        empties.saturating_sub(self.start) / self.step
    }
}

/// The constants of `solver/deep_ordering.rs`. Each [`Value`] here is an effort: the logarithm of a subtree's size.
pub struct EffortParams {
    /// The effort that doubling a tree adds.
    pub doubling: Value,
    /// The effort for each unit of fastest-first cost.
    pub per_cost: Value,
    /// A move that leads `alpha` by less than `safe_lead` may fail low. `risk_percent` of the shortfall is added to
    /// its effort.
    pub safe_lead: Value,
    pub risk_percent: Value,
    /// With fewer empty squares, moves are ordered by cost alone.
    pub eval_min_empties: u32,
    /// A move is evaluated only if its cost is within a window of the easiest move's. The window grows by
    /// `eval_window_per_empty` for each empty square beyond `eval_window_zero_empties`.
    pub eval_window_per_empty: Value,
    pub eval_window_zero_empties: Value,
    /// A move that is not evaluated is assumed to lead by this much less than the easiest move.
    pub unevaluated_penalty: Value,
    /// How far to look ahead, in rounds of two plies.
    pub exact_rounds: Ramp,
    pub selective_rounds: Ramp,
    /// A node whose evaluation is more than this many discs below `alpha` gets one round less.
    pub fail_low_margin: Margin,
    /// A round looks at no more than `max_contenders` moves, and only at those within `contender_gap` of the
    /// easiest.
    pub max_contenders: usize,
    pub contender_gap: Value,
    /// Once a contender's effort is this far above the least, its remaining replies are skipped.
    pub abort_margin: Value,
}

/// The weights of the terms in `solver/fastest_first.rs`.
pub struct CostWeights {
    /// The cost of each reply. A reply in a corner counts twice.
    pub reply: u64,
    /// The cost of each empty square beside the mover's discs.
    pub potential_mobility: u64,
    pub even_quadrant: u64,
    pub not_corner: u64,
    pub beside_corner: u64,
}

pub const PARAMETERS: Parameters = Parameters {
    reply_cost: 40,
    time_allocation: TimeAllocation { instant_empties: 18, critical_empties: 36, critical_percent: 250 },

    midgame_sigmas: 1.3,
    probcut_min_depth: 5,
    futility_growth_per_ply: 0.2,
    full_board_sigma: 9.0,
    sigma_per_empty: 0.13,
    sigma_limits: (2.0, 6.5),
    half_variance_depth: 10.0,

    presearch_gap: 9,
    passes: &[
        (17, &[Confidence(10)]),
        (20, &[Confidence(12), Confidence(22)]),
        (24, &[Confidence(7), Confidence(12), Confidence(16), Confidence(22), Confidence(30)]),
    ],
    probcut_min_empties: 13,
    probcut_half_depth: Ramp { start: 10, step: 3 },
    effort: EffortParams {
        doubling: 500,
        per_cost: 16,
        safe_lead: 200,
        risk_percent: 60,
        eval_min_empties: 13,
        eval_window_per_empty: 200,
        eval_window_zero_empties: 11,
        unevaluated_penalty: 800,
        exact_rounds: Ramp { start: 12, step: 5 },
        selective_rounds: Ramp { start: 14, step: 5 },
        fail_low_margin: 2,
        max_contenders: 3,
        contender_gap: 500,
        abort_margin: 200,
    },
    cost: CostWeights { reply: 16, potential_mobility: 4, even_quadrant: 5, not_corner: 9, beside_corner: 5 },
    stability_slack: 8,
    stability_reach: 6,
    local_cache_bits: 14,
    split_min_empties: 14,

    wide: WideParams {
        time_allocation: TimeAllocation { instant_empties: 13, critical_empties: 36, critical_percent: 100 },
        margin_percent: 150,
        mobility_min_empties: 5,
        mtd: MtdParams {
            tt_min_size: 8,
            etc_min_size: 13,
            split_min_size: 12,
            eval_min_size: 11,
            look_ahead_size: 18,
            fail_low_margin: 600,
            safe_lead: 200,
            risk_percent: 60,
        },
        reply_cost: 200,
        parity_bonus: 70,
    },
};
