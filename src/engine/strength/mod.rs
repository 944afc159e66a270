//! An opponent's strength, as a level or a rating, and the opponents that a person is offered.

mod scale;

pub use scale::{FULL_STRENGTH, MAX_RATING, RatingScale, Style};

use std::fmt;

use crate::engine::Variant;

/// Below level 1, opponents are offered this many points apart.
const BEGINNERS_STEP: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Level(u64),
    Rating(u64),
}

impl Strength {
    /// The opponent for a first game, whom a child can beat.
    pub const FIRST_GAME: Self = Self::Rating(BEGINNERS_STEP);

    /// The option that sets this strength, and its value.
    pub fn option(self) -> (&'static str, u64) {
        match self {
            Self::Level(level) => ("level", level),
            Self::Rating(rating) => ("rating", rating),
        }
    }

    pub fn rating(self, variant: &Variant) -> u64 {
        match self {
            Self::Level(level) => RatingScale::of(variant).rating_of_level(level),
            Self::Rating(rating) => rating,
        }
    }

    pub fn level(self, variant: &Variant) -> u64 {
        RatingScale::of(variant).level_of_rating(self.rating(variant))
    }

    /// What kind of player it is, in a few words.
    pub fn label(self, variant: &Variant) -> &'static str {
        RatingScale::of(variant).label(self.rating(variant))
    }

    /// The opponents to offer, weakest first: some ratings for beginners, and then the levels.
    pub fn offered(variant: &Variant) -> impl Iterator<Item = Self> {
        let beginners = (0..Self::Level(1).rating(variant) - BEGINNERS_STEP / 2).step_by(BEGINNERS_STEP as usize);
        beginners.map(Self::Rating).chain((1..=FULL_STRENGTH).map(Self::Level))
    }

    pub fn harder(self, variant: &Variant) -> Option<Self> {
        Self::offered(variant).find(|other| other.rating(variant) > self.rating(variant))
    }

    pub fn easier(self, variant: &Variant) -> Option<Self> {
        Self::offered(variant).take_while(|other| other.rating(variant) < self.rating(variant)).last()
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (name, number) = self.option();
        write!(formatter, "{name} {number}")
    }
}
