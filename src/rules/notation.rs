//! How a game is written, read and drawn.

use anyhow::Result;

use super::{Diagram, HouseRule, HouseRuleChoices, Move, MoveSet, Rules, Side};

/// One thing that a move did, such as `flipped`, and the squares or pits it did it to.
pub struct Effect {
    pub name: &'static str,
    pub places: Vec<Move>,
}

/// What one side takes off the board when the game ends.
pub struct Sweep {
    pub side: Side,
    pub pits: Vec<Move>,
    pub seeds: u8,
}

pub trait Notation: Rules {
    /// The names of the first and second player.
    const SIDES: [&'static str; 2];
    /// The game's name in GTP's `set_game`.
    const GAME: &'static str;
    /// The side of a square board, for GTP's `boardsize`.
    const BOARD_SIZE: Option<usize>;
    /// What the score counts, such as `disc`.
    const SCORE_UNIT: &'static str;
    /// The most that one side can score under the default rules.
    const MAX_SCORE: u8;
    const HOUSE_RULES: &'static [HouseRule] = &[];

    /// The starting position under some house rules.
    fn start_with(_choices: HouseRuleChoices) -> Self {
        Self::start()
    }

    /// The most that one side can score under this position's rules.
    fn max_score(&self) -> u8 {
        Self::MAX_SCORE
    }

    /// The rules in brief, for a person about to play.
    fn rules_summary(&self) -> String;

    /// Whether a game could end with this score.
    fn can_end_at(&self, score: [u8; 2]) -> bool;

    fn parse_position(text: &str, choices: HouseRuleChoices) -> Result<Self>;

    fn position_text(&self) -> String;

    /// Reads a move for `mover`, legal or not.
    fn parse_move(text: &str, mover: Side) -> Result<Move>;

    fn move_name(mv: Move) -> String;

    /// The length in characters of the first move in a list that has no spaces, such as `f5d6`.
    fn first_move_width(moves: &str) -> usize;

    /// The reason why `mv` is illegal, in a game that is not over.
    fn why_illegal(&self, mv: Move) -> String;

    /// What a legal move does, in the order a GUI would animate it.
    fn effects(&self, mv: Move) -> Vec<Effect>;

    /// Who takes what between this last position and the final one.
    fn sweeps(&self, _final_position: &Self) -> Vec<Sweep> {
        Vec::new()
    }

    /// The board, marking the `legal` moves, the `last` one and the places it `changed`.
    fn diagram(&self, legal: MoveSet, last: Option<Move>, changed: &[Move]) -> Diagram;
}
