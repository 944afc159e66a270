//! Kalah's text: its house rules, a summary of its rules, and the effects of its moves.

use anyhow::Result;

use super::Kalah;
use super::sowing::{STORE, landing_place};
use crate::games::pits::{self, Board, PITS, encoding};
use crate::rules::{
    Diagram, Effect, Encoding, HouseRule, HouseRuleChoices, Move, MoveSet, Notation, Rules, Side, Sweep,
};

const HOUSE_RULES: &[HouseRule] = &[
    HouseRule {
        name: "seeds",
        values: &[
            ("4", "each pit starts with four seeds, as in OpenSpiel's mancala"),
            ("1", "with one"),
            ("2", "with two"),
            ("3", "with three"),
            ("5", "with five"),
            ("6", "with six"),
        ],
    },
    HouseRule {
        name: "capture",
        values: &[
            ("standard", "a last seed in an empty pit is taken only with seeds from the opposite pit"),
            ("empty", "it is taken even when nothing lies opposite, as Irving, Donkers and Uiterwijk solved it"),
        ],
    },
];

impl Kalah {
    fn board(&self) -> Board {
        Board { own: self.own, other: self.other, mover: self.mover }
    }

    /// Converts a place as `sowing` numbers it, from the mover's side, to a pit of the whole board or the store.
    fn place(&self, place: u8) -> Move {
        if place == STORE {
            pits::STORE
        } else {
            Move((self.first_pit() + place - u8::from(place > STORE)) % (2 * PITS))
        }
    }
}

impl Notation for Kalah {
    const SIDES: [&'static str; 2] = pits::SIDES;
    const GAME: &'static str = "Kalah";
    const BOARD_SIZE: Option<usize> = None;
    const SCORE_UNIT: &'static str = "seed";
    const MAX_SCORE: u8 = 48;
    const HOUSE_RULES: &'static [HouseRule] = HOUSE_RULES;

    fn start_with(HouseRuleChoices([seeds, capture]): HouseRuleChoices) -> Self {
        Self::new([4, 1, 2, 3, 5, 6][seeds], capture == 1)
    }

    fn max_score(&self) -> u8 {
        self.seeds_in_play() + self.own.captured() + self.other.captured()
    }

    fn rules_summary(&self) -> String {
        let lone_seed = if self.takes_lone_seeds { "even if there are none" } else { "if there are any" };
        let seeds = self.max_score();
        format!(
            "\
Lift the seeds from one of your pits and sow them one by one, counter-clockwise,
through your own store and past your opponent's. If the last lands in your store,
you move again. If it lands in an empty pit of yours, it goes to your store with
the seeds opposite, {lone_seed}. When either row is empty, each side
stores its own row, and whoever has more of the {seeds} seeds wins.
South (A-F) starts. A move is a pit's letter, or 1 to 6."
        )
    }

    fn can_end_at(&self, [south, north]: [u8; 2]) -> bool {
        south.checked_add(north) == Some(self.max_score())
    }

    fn parse_position(text: &str, choices: HouseRuleChoices) -> Result<Self> {
        let start = Self::start_with(choices);
        let Board { own, other, mover } = Board::parse(text, start.max_score())?;
        Ok(Self { own, other, mover, ..start })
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
        self.board().why_impossible(mv, Self::GAME).unwrap_or_default()
    }

    /// A place is listed as sown once for each seed that it gets. A capture takes the last pit and the pit
    /// opposite.
    fn effects(&self, mv: Move) -> Vec<Effect> {
        let origin = mv.0 - self.first_pit();
        let seeds = self.board().seeds_in(mv);
        let sown = (1..=seeds).map(|seed| self.place(landing_place(origin, seed))).collect();
        let last = landing_place(origin, seeds);
        let is_capture = last < STORE && self.play(mv).board().seeds_in(self.place(last)) == 0;
        let captured = if is_capture { vec![self.place(last), self.place(2 * STORE - last)] } else { Vec::new() };
        vec![Effect { name: "sown", places: sown }, Effect { name: "captured", places: captured }]
    }

    fn sweeps(&self, final_position: &Self) -> Vec<Sweep> {
        self.board().sweeps(&final_position.board())
    }

    fn diagram(&self, legal: MoveSet, last: Option<Move>, changed: &[Move]) -> Diagram {
        self.board().diagram(legal, last, changed, true)
    }
}

impl Encoding for Kalah {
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
