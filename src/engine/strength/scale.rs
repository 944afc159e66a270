//! The rating scale. A player who moves at random is rated 0, and 200 points more are worth a score of 76%.
//!
//! A ladder of styles leads from random play to full strength. Matches have measured the rating of each rung in each
//! game, and a rating between two rungs blends their styles. `scripts/bench/ratings.py` checks the result.

use crate::engine::Variant;

/// The highest level.
pub const FULL_STRENGTH: u64 = 10;

/// This rating means full strength in every game. Most games get there earlier.
pub const MAX_RATING: u64 = 4_000;

/// How a player weighs the things that speak for a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub appeal: f32,
    pub habit: f32,
    /// The weight of each disc or seed of a move's value.
    pub precision: f32,
    /// The length of the search for those values. It always finishes one ply.
    pub nodes: u64,
}

const fn style(appeal: f32, habit: f32, precision: f32, nodes: u64) -> Style {
    Style { appeal, habit, precision, nodes }
}

const RUNGS: usize = 16;

/// The rung that plays like the average tournament player of Othello.
const AVERAGE_RUNG: usize = 7;

/// The ladder of 8×8 Othello. Only rungs 6 to 8 are fitted: to the weakest fifth of the tournament players, to all of
/// them, and to the strongest fifth.
const WITH_HABITS: [Style; RUNGS] = [
    style(0.0, 0.0, 0.0, 1),
    style(0.6, 0.0, 0.0, 1),
    style(1.0, 0.1, 0.0, 1),
    style(1.0, 0.25, 0.0, 1),
    style(0.7, 0.4, 0.0, 1),
    style(0.3, 0.55, 0.0, 1),
    style(0.0, 0.89, -0.05, 300),
    style(0.0, 1.0, 0.0, 300),
    style(0.0, 1.02, 0.06, 300),
    style(0.0, 1.0, 0.35, 500),
    style(0.0, 1.0, 0.9, 900),
    style(0.0, 1.0, 2.5, 2_000),
    style(0.0, 1.0, 8.0, 5_000),
    style(0.0, 0.0, 30.0, 16_000),
    style(0.0, 0.0, 50.0, 80_000),
    style(0.0, 0.0, 100.0, 10_000_000),
];

/// The ladder of the games that have no record of people's games. Nothing in it is fitted.
const WITHOUT_HABITS: [Style; RUNGS] = [
    style(0.0, 0.0, 0.0, 1),
    style(0.35, 0.0, 0.0, 1),
    style(0.8, 0.0, 0.03, 1),
    style(1.0, 0.0, 0.11, 1),
    style(1.0, 0.0, 0.21, 1),
    style(0.9, 0.0, 0.34, 1),
    style(0.7, 0.0, 0.52, 1),
    style(0.5, 0.0, 0.8, 10),
    style(0.3, 0.0, 1.1, 50),
    style(0.2, 0.0, 1.6, 150),
    style(0.1, 0.0, 2.4, 400),
    style(0.0, 0.0, 4.0, 1_200),
    style(0.0, 0.0, 8.0, 4_000),
    style(0.0, 0.0, 25.0, 16_000),
    style(0.0, 0.0, 50.0, 80_000),
    style(0.0, 0.0, 100.0, 10_000_000),
];

pub struct RatingScale {
    styles: &'static [Style; RUNGS],
    /// The rating of each rung. The last is that of full strength.
    ratings: [u64; RUNGS],
    /// The ratings of the levels from 1 to 9. A level keeps its strength from one release to the next.
    levels: [u64; FULL_STRENGTH as usize - 1],
}

const OTHELLO: RatingScale = RatingScale {
    styles: &WITH_HABITS,
    ratings: [0, 185, 325, 510, 715, 935, 1105, 1335, 1475, 1740, 1935, 2140, 2255, 2440, 2710, 3070],
    levels: [815, 985, 1155, 1335, 1535, 1715, 1905, 2145, 2410],
};
const OTHELLO4: RatingScale = RatingScale {
    styles: &WITHOUT_HABITS,
    ratings: [0, 122, 215, 271, 302, 358, 405, 429, 440, 446, 452, 459, 465, 471, 478, 484],
    levels: [405, 421, 430, 440, 446, 452, 459, 465, 471],
};
const OTHELLO6: RatingScale = RatingScale {
    styles: &WITHOUT_HABITS,
    ratings: [0, 145, 310, 530, 725, 855, 945, 1030, 1140, 1230, 1290, 1390, 1525, 1685, 1750, 1770],
    levels: [740, 865, 930, 1005, 1130, 1225, 1310, 1500, 1660],
};
const OTHELLO10: RatingScale = RatingScale {
    styles: &WITHOUT_HABITS,
    ratings: [0, 130, 295, 565, 895, 1120, 1335, 1510, 1650, 1945, 2170, 2410, 2665, 2965, 3185, 3615],
    levels: [705, 945, 1105, 1275, 1520, 1820, 2155, 2510, 2865],
};
const OWARE: RatingScale = RatingScale {
    styles: &WITHOUT_HABITS,
    ratings: [0, 290, 515, 675, 810, 980, 1180, 1420, 1685, 1965, 2255, 2545, 2805, 3040, 3275, 3575],
    levels: [605, 865, 1145, 1445, 1695, 1955, 2310, 2660, 3060],
};
const KALAH: RatingScale = RatingScale {
    styles: &WITHOUT_HABITS,
    ratings: [0, 225, 405, 535, 620, 700, 785, 840, 920, 990, 1040, 1110, 1135, 1145, 1150, 1160],
    levels: [435, 575, 695, 835, 905, 990, 1070, 1110, 1135],
};

impl RatingScale {
    /// House rules share the scale of their game.
    pub fn of(variant: &Variant) -> &'static Self {
        match (variant.board_size, variant.is_played_for_the_win) {
            (Some(4), _) => &OTHELLO4,
            (Some(6), _) => &OTHELLO6,
            (Some(10), _) => &OTHELLO10,
            (Some(_), _) => &OTHELLO,
            (None, true) => &OWARE,
            (None, false) => &KALAH,
        }
    }

    /// The least rating that means full strength.
    pub fn full_strength(&self) -> u64 {
        self.ratings[RUNGS - 1]
    }

    /// In a game without habits this is only a middling rating, since nobody has measured its players.
    pub fn average(&self) -> u64 {
        self.ratings[AVERAGE_RUNG]
    }

    /// Names a rating after the nearest rung.
    pub fn label(&self, rating: u64) -> &'static str {
        let rung = (1..RUNGS).min_by_key(|&rung| self.ratings[rung].abs_diff(rating)).unwrap_or(1);
        match (rung, self.styles[AVERAGE_RUNG].habit > 0.0) {
            _ if rating == 0 => "random moves",
            _ if rating >= self.full_strength() => "full strength",
            (1, _) => "for a first game",
            (2 | 3, _) => "beginner",
            (4 | 5, _) => "casual",
            (6, true) => "weak tournament player",
            (7, true) => "average tournament player",
            (8, true) => "strong tournament player",
            (6 | 7, false) => "practised",
            (8, false) => "strong",
            (9 | 10, _) => "very strong",
            _ => "near full strength",
        }
    }

    pub fn rating_of_level(&self, level: u64) -> u64 {
        self.levels.get(level as usize - 1).copied().unwrap_or(self.full_strength())
    }

    /// The highest level that is no stronger than `rating`, or else level 1.
    pub fn level_of_rating(&self, rating: u64) -> u64 {
        (1..=FULL_STRENGTH).rfind(|&level| self.rating_of_level(level) <= rating).unwrap_or(1)
    }

    pub fn style(&self, rating: u64) -> Style {
        let above = self.ratings.partition_point(|&rung| rung <= rating);
        let (Some(high), low) = (self.styles.get(above), self.styles[above - 1]) else { return self.styles[RUNGS - 1] };
        let share = (rating - self.ratings[above - 1]) as f32 / (self.ratings[above] - self.ratings[above - 1]) as f32;
        let blend = |low: f32, high: f32| low + share * (high - low);
        // Strength grows with the logarithm of a search's length.
        let nodes = blend((low.nodes as f32).ln(), (high.nodes as f32).ln()).exp().round() as u64;
        style(blend(low.appeal, high.appeal), blend(low.habit, high.habit), blend(low.precision, high.precision), nodes)
    }
}
