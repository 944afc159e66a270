//! Every number by which the search and the solver of Othello are tuned.

use crate::rules::Margin;
use crate::search::{Confidence, Value};
use crate::solve::MtdThresholds;

pub struct Parameters {
    /// What each reply that a move leaves takes off its promise.
    pub reply_cost: Value,
    pub pace: Pace,

    /// How sure a cut in the midgame has to be. Any value from 1.1 to 1.6 does about as well.
    pub midgame_deviations: f32,
    /// From this depth on, a shallow search may stand in for a deep one.
    pub probing_depth: u8,
    /// A wrong cut costs more the deeper the search that it saves, so a bare evaluation needs this
    /// share more of a margin for each ply.
    pub caution_per_ply: f32,
    /// In discs, how far a search to the end and an evaluation disagree: on a full board, less for
    /// each empty square, and within limits.
    pub full_spread: f32,
    pub spread_per_empty: f32,
    pub spread_limits: (f32, f32),
    /// A search of this depth has seen half of that.
    pub halfway_depth: f32,

    /// The solver takes over once a search is within so many plies of the end.
    pub solving_lead: u8,
    /// Its selective passes, from so many empty squares up.
    pub passes: &'static [(u8, &'static [Confidence])],
    /// Nearer the end, a selective pass is as quick when it is exact.
    pub selective_empties: u32,
    /// Half the depth of the searches that stand in for solving.
    pub probe_rounds: Slope,
    pub effort: Effort,
    pub cost: Cost,
    /// Stable discs are looked for if so many discs more than the empty squares need not be stable,
    /// and the bar is not more than `stability_reach` below twice the empty squares.
    pub stability_slack: Margin,
    pub stability_reach: Margin,
    /// The cache of the middle tier has at most two to this power slots.
    pub cache_bits: u32,
    /// A smaller tree is done before a helper thread has joined in.
    pub split_empties: u32,

    pub wide: Wide,
}

/// What differs on 10×10.
pub struct Wide {
    pub pace: Pace,
    /// The margins of cuts in the midgame, against those of 8×8.
    pub margin_percent: Value,
    /// From so many empty squares up the solver counts a move's replies.
    pub counted_empties: u8,
    pub tiers: MtdThresholds,
    /// In the solver's order: what each reply costs, and what a quadrant with an odd number of
    /// empty squares is worth.
    pub reply_cost: Value,
    pub parity_worth: Value,
}

/// How a clock is shared out over the game.
pub struct Pace {
    /// So many empty squares are solved in no time, and need none of the clock.
    pub instant_empties: u32,
    /// From so many down, a search can see the game decided. So a move gets more time than one before.
    pub critical_empties: u32,
    pub critical_percent: u32,
}

impl Pace {
    /// How many moves like this one the clock has to last.
    pub fn moves_to_go(&self, empties: u32) -> u32 {
        let critical = empties.min(self.critical_empties).saturating_sub(self.instant_empties);
        match empties.saturating_sub(self.critical_empties) {
            0 => critical.div_ceil(2).max(2),
            early => (early + critical * self.critical_percent / 100).div_ceil(2),
        }
    }
}

/// A number that grows by one for every `empties` empty squares beyond `from`.
#[derive(Clone, Copy)]
pub struct Slope {
    pub from: u32,
    pub empties: u32,
}

impl Slope {
    pub fn at(self, empties: u32) -> u32 {
        empties.saturating_sub(self.from) / self.empties
    }
}

/// How the solver estimates the size of a move's tree. A [`Value`] here is an effort.
pub struct Effort {
    /// What a tree of twice the size adds.
    pub doubling: Value,
    /// What a unit of [`Cost`] adds.
    pub per_cost: Value,
    /// A move with less of a lead over the bar may fail, so what it lacks counts this much more.
    pub safe_lead: Value,
    pub risk_percent: Value,
    /// With fewer empty squares than this, a move's cost alone orders it.
    pub evaluated_empties: u32,
    /// A move is evaluated if its cost is within reach of the easiest move's. The reach grows with the empty squares.
    pub reach_per_empty: Value,
    pub no_reach_empties: Value,
    /// Otherwise it is taken to lead by this much less.
    pub unevaluated: Value,
    /// How far to look ahead, in rounds of two plies.
    pub exact_rounds: Slope,
    pub selective_rounds: Slope,
    /// A round less if the evaluation is so many discs below the bar.
    pub hopeless: Margin,
    /// How many moves a round follows, and how far behind the first they may be.
    pub rivals: usize,
    pub rival_gap: Value,
    /// Once a rival is this far behind, the rest of its replies are skipped.
    pub grace: Value,
}

/// What makes a move slow to solve.
pub struct Cost {
    /// For each reply; one in a corner counts twice.
    pub reply: u64,
    /// For each empty square beside the mover's discs.
    pub exposure: u64,
    pub even_quadrant: u64,
    pub no_corner: u64,
    pub beside_corner: u64,
}

pub const PARAMETERS: Parameters = Parameters {
    reply_cost: 40,
    pace: Pace { instant_empties: 18, critical_empties: 36, critical_percent: 250 },

    midgame_deviations: 1.3,
    probing_depth: 5,
    caution_per_ply: 0.2,
    full_spread: 9.0,
    spread_per_empty: 0.13,
    spread_limits: (2.0, 6.5),
    halfway_depth: 10.0,

    solving_lead: 9,
    passes: &[
        (17, &[Confidence(10)]),
        (20, &[Confidence(8), Confidence(15)]),
        (24, &[Confidence(7), Confidence(12), Confidence(16), Confidence(22), Confidence(30)]),
    ],
    selective_empties: 13,
    probe_rounds: Slope { from: 10, empties: 3 },
    effort: Effort {
        doubling: 500,
        per_cost: 16,
        safe_lead: 200,
        risk_percent: 60,
        evaluated_empties: 13,
        reach_per_empty: 200,
        no_reach_empties: 11,
        unevaluated: 800,
        exact_rounds: Slope { from: 12, empties: 5 },
        selective_rounds: Slope { from: 14, empties: 5 },
        hopeless: 2,
        rivals: 3,
        rival_gap: 500,
        grace: 200,
    },
    cost: Cost { reply: 16, exposure: 4, even_quadrant: 5, no_corner: 9, beside_corner: 5 },
    stability_slack: 8,
    stability_reach: 6,
    cache_bits: 14,
    split_empties: 14,

    wide: Wide {
        pace: Pace { instant_empties: 13, critical_empties: 36, critical_percent: 100 },
        margin_percent: 150,
        counted_empties: 5,
        tiers: MtdThresholds { use_tt: 8, order_by_eval: 11, use_etc: 13 },
        reply_cost: 200,
        parity_worth: 70,
    },
};
