//! Oware's house rules. They apply only at a grand slam or a repetition, and both are rare.

use crate::rules::{HouseRule, HouseRuleChoices};

pub const HOUSE_RULES: &[HouseRule] = &[
    HouseRule {
        name: "slam",
        values: &[
            ("void", "a grand slam is legal and takes nothing, as in tournaments"),
            ("avoid", "it is illegal unless every move is one, and then captures, as in Romein and Bal's Awari"),
            ("capture", "it captures, which leaves the opponent without a move"),
            ("forfeit", "it captures, but the starved player takes all that is left, as in Grand Coastal Oh-Wah-Ree"),
            ("spare", "it captures all but the pit that its chain reaches last"),
        ],
    },
    HouseRule {
        name: "cycle",
        values: &[
            ("own", "at a repetition each side takes its own row, as in tournaments"),
            ("none", "the seeds stay on the board and count for nobody, as in Romein and Bal's Awari"),
        ],
    },
];

/// What happens at a grand slam: a move that would capture all of the opponent's seeds. [`HOUSE_RULES`] describes
/// each choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrandSlamRule {
    Void,
    Avoid,
    Capture,
    Forfeit,
    Spare,
}

/// Who gets the seeds on the board at a repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CycleRule {
    Owners,
    Nobody,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(2))]
pub struct HouseRules {
    pub slam: GrandSlamRule,
    pub cycle: CycleRule,
}

impl HouseRules {
    pub const DEFAULT: Self = Self::from_choices(HouseRuleChoices::DEFAULT);

    pub const fn from_choices(HouseRuleChoices([slam, cycle]): HouseRuleChoices) -> Self {
        Self {
            slam: [
                GrandSlamRule::Void,
                GrandSlamRule::Avoid,
                GrandSlamRule::Capture,
                GrandSlamRule::Forfeit,
                GrandSlamRule::Spare,
            ][slam],
            cycle: [CycleRule::Owners, CycleRule::Nobody][cycle],
        }
    }

    #[cfg(test)]
    pub fn all_choices() -> impl Iterator<Item = HouseRuleChoices> {
        (0..10).map(|code| HouseRuleChoices([code / 2, code % 2]))
    }
}
