//! House rules: the rules that players may agree to change, as in `oware:slam=avoid`.
//!
//! A position carries its house rules as data, so one compiled search serves all of them.

/// An option of a game's rules.
pub struct HouseRule {
    pub name: &'static str,
    /// Each value with its description. The first is the default.
    pub values: &'static [(&'static str, &'static str)],
}

/// For each of a game's house rules, the index of the value that was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseRuleChoices(pub [usize; 2]);

impl HouseRuleChoices {
    pub const DEFAULT: Self = Self([0; 2]);
}
