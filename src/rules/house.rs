//! House rules: what players may settle differently before a game, as in `oware:slam=avoid`.
//!
//! A position carries its house rules as data, so one compiled search serves all of them.

/// An option of a game's rules.
pub struct HouseRule {
    pub name: &'static str,
    /// Each value with what it means, and who plays so. The first is the default.
    pub values: &'static [(&'static str, &'static str)],
}

/// For each of a game's house rules, the place of the value that was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRuleChoices(pub [usize; 2]);

impl HouseRuleChoices {
    pub const DEFAULT: Self = Self([0; 2]);
}
