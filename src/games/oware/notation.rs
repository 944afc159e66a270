//! Oware's text: its names, a summary of its rules, and the effects of its moves.

use anyhow::Result;

use super::house::{CycleRule, GrandSlamRule, HOUSE_RULES, HouseRules};
use super::sowing::{landing_pit, sow};
use super::{HALF, Position, SEEDS};
use crate::games::pits::{self, Board, PITS, encoding};
use crate::rules::{
    Diagram, Effect, Encoding, HouseRule, HouseRuleChoices, Move, MoveSet, Notation, Rules, Side, Sweep,
};

/// The game's regional names.
#[rustfmt::skip]
pub const REGIONAL_NAMES: &[&str] = &[
    "Adji", "Aghi", "A-i-ú", "Alé", "Aualé", "Awalé", "Aware", "Awari", "Awélé", "Ayo", "Ayoayo", "Ayo Olopon",
    "Coastal Oh-Wah-Ree", "Dagbo-prou", "Huri", "Kale", "Kboo", "Kpoo", "Kui", "Kuoless", "Langa-holo", "Òrè",
    "Ori", "Ôrim", "Orôá", "Oura", "Oure", "Ouri", "Ouril", "Ourin", "Owani", "Owari", "Poo", "Uale", "Uali",
    "Uri", "Urim", "Urin", "Urinca", "Wahree", "Walé", "Walle", "Waré", "Wari", "Warra", "Warri", "Wa-wee",
    "Woaley", "Woll", "Wolo", "Wora", "Wori", "Woro",
];

impl<const OWNERS_KEEP: bool> Position<OWNERS_KEEP> {
    fn board(&self) -> Board {
        Board { own: self.own, other: self.other, mover: self.mover }
    }
}

impl<const OWNERS_KEEP: bool> Notation for Position<OWNERS_KEEP> {
    const SIDES: [&'static str; 2] = pits::SIDES;
    const GAME: &'static str = "Oware";
    const BOARD_SIZE: Option<usize> = None;
    const SCORE_UNIT: &'static str = "seed";
    const MAX_SCORE: u8 = SEEDS;
    const HOUSE_RULES: &'static [HouseRule] = HOUSE_RULES;

    fn start_with(choices: HouseRuleChoices) -> Self {
        Self { house: HouseRules::from_choices(choices), ..Self::start() }
    }

    fn rules_summary(&self) -> String {
        let stranded = if OWNERS_KEEP { "each side takes its own row" } else { "your opponent takes all that is left" };
        let slam = match self.house.slam {
            GrandSlamRule::Void => ", unless that would take all.",
            GrandSlamRule::Avoid => ".\nYou may take all of your opponent's seeds only if you have no other move.",
            GrandSlamRule::Capture => ", even if that takes all.",
            GrandSlamRule::Forfeit => ".\nIf you take all without winning by it, your opponent gets all that is left.",
            GrandSlamRule::Spare => ".\nIf that would take all, the last pit of the run is spared.",
        };
        let cycle = match self.house.cycle {
            CycleRule::Owners => " each takes its own row.",
            CycleRule::Nobody => "\nthe seeds on the board count for nobody, and the side with more captures wins.",
        };
        format!(
            "\
Lift the seeds from one of your pits and sow them one by one, counter-clockwise,
skipping that pit. If the last makes 2 or 3 in your opponent's row, you capture
that pit, and the unbroken run of 2s and 3s before it{slam}
If your opponent has no seeds you must give some; if you cannot move,
{stranded}. If a position repeats,{cycle}
25 seeds win. South (A-F) starts. A move is a pit's letter, or 1 to 6."
        )
    }

    fn can_end_at(&self, [south, north]: [u8; 2]) -> bool {
        let is_decided = south.max(north) > HALF || [south, north] == [HALF; 2];
        south.saturating_add(north) <= SEEDS && (is_decided || self.house.cycle == CycleRule::Nobody)
    }

    fn parse_position(text: &str, choices: HouseRuleChoices) -> Result<Self> {
        let Board { own, other, mover } = Board::parse(text, SEEDS)?;
        Ok(Self { own, other, mover, house: HouseRules::from_choices(choices) })
    }

    fn position_text(&self) -> String {
        self.board().text()
    }

    fn parse_move(text: &str, mover: Side) -> Result<Move> {
        pits::parse_move(text, mover)
    }

    fn move_name(mv: Move) -> String {
        pits::move_name(mv)
    }

    fn first_move_width(_moves: &str) -> usize {
        1
    }

    fn why_illegal(&self, mv: Move) -> String {
        let opponent = Self::SIDES[self.mover.opponent().index()];
        self.board().why_impossible(mv, Self::GAME).unwrap_or_else(|| {
            if self.other.is_empty() && (self.own.feeding_pits() >> (mv.0 % PITS)) & 1 == 0 {
                format!("{opponent} has no seeds, and this move gives none")
            } else {
                format!("it would take all of {opponent}'s seeds, and there is another move")
            }
        })
    }

    /// A pit is listed as sown once for each seed that it gets. Captured pits are listed backward from the last
    /// seed, and so are the pits that a grand slam has spared.
    fn effects(&self, mv: Move) -> Vec<Effect> {
        let sown: Vec<Move> = (0..self.board().seeds_in(mv)).map(|seed| Move(landing_pit(mv.0, seed))).collect();
        let capturable = sow(self.own, self.other, mv.0 % PITS).capturable_pits();
        let after = self.play(mv).board();
        let (captured, spared): (Vec<Move>, Vec<Move>) =
            sown.iter().rev().take(capturable).partition(|&&pit| after.seeds_in(pit) == 0);
        let mut effects = vec![Effect { name: "sown", places: sown }, Effect { name: "captured", places: captured }];
        effects.extend((!spared.is_empty()).then_some(Effect { name: "spared", places: spared }));
        effects
    }

    fn sweeps(&self, final_position: &Self) -> Vec<Sweep> {
        self.board().sweeps(&final_position.board())
    }

    fn diagram(&self, legal: MoveSet, last: Option<Move>, changed: &[Move]) -> Diagram {
        self.board().diagram(legal, last, changed, false)
    }
}

impl<const OWNERS_KEEP: bool> Encoding for Position<OWNERS_KEEP> {
    const ACTIONS: usize = encoding::ACTIONS;
    const OBSERVATION_SHAPE: &'static [usize] = encoding::OBSERVATION_SHAPE;

    fn action(mv: Move) -> usize {
        encoding::action(mv)
    }

    fn move_of_action(action: usize, mover: Side) -> Move {
        encoding::move_of_action(action, mover)
    }

    fn observation(&self, side: Side) -> Vec<u8> {
        encoding::observation(&self.board(), side)
    }
}
