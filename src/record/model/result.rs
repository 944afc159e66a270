//! A game's result. A game that was played out is scored by the rules. Any other finished game has a [`Decision`].

use super::Record;
use crate::engine::{Game, Variant};
use crate::rules::Side;

pub const RESIGN: &str = "resign";
pub const TIME: &str = "time";
/// The `reason` of a result that a file states without saying why.
pub const STATED: &str = "stated";
/// The `reason` of a game that a referee has decided before its end.
pub const ADJUDICATED: &str = "adjudicated";

/// A result that does not come from the rules: a resignation, a loss on time, a forfeit or an adjudication.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: String,
    /// What the loser did, if a referee has seen a fault.
    pub fault: Option<String>,
    /// A referee's verdict and its grounds.
    pub adjudication: Option<String>,
    /// Whether a take-back withdraws it. This is true if it was made on this board, and false if it was read from a
    /// file.
    pub is_retractable: bool,
}

impl Decision {
    pub fn new(winner: Option<Side>, reason: &str) -> Self {
        Self { winner, reason: reason.to_owned(), fault: None, adjudication: None, is_retractable: false }
    }

    /// The decision as text, such as `black resign`: the winner and the reason. The formats have a place for only one
    /// result, so the result of a variation is stored in this form.
    pub fn to_text(&self, variant: &Variant) -> String {
        let reason = self.reason.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        format!("{} {reason}", variant.winner_name(self.winner))
    }

    pub fn from_text(note: &str) -> Option<Self> {
        let (winner, reason) = note.split_once(' ')?;
        let winner = match winner {
            "black" | "south" => Some(Side::First),
            "white" | "north" => Some(Side::Second),
            "draw" => None,
            _ => return None,
        };
        Some(Self::new(winner, reason))
    }
}

/// Who has won, with `None` for a draw, and why.
pub type GameResult<'a> = (Option<Side>, &'a str);

fn by_the_rules(game: &Game) -> Option<GameResult<'static>> {
    game.outcome().map(|outcome| (outcome.winner, outcome.ending.name()))
}

impl Record {
    /// The decision that has ended the main line, if there is one.
    pub fn decision(&self) -> Option<&Decision> {
        self.tree.notes(self.main_end).decision.as_deref()
    }

    /// Ends the main line.
    pub fn decide(&mut self, decision: Decision) {
        self.tree.notes_mut(self.main_end).decision = Some(Box::new(decision));
    }

    /// The result of the main line; `None` while the game is unfinished.
    pub fn result(&self) -> Option<GameResult<'_>> {
        let decided = self.decision().map(|decision| (decision.winner, decision.reason.as_str()));
        decided.or_else(|| by_the_rules(&self.final_game()))
    }

    pub fn is_finished(&self) -> bool {
        self.result().is_some()
    }

    /// `None` while the game is unfinished, and `Some(None)` for a draw.
    pub fn winner(&self) -> Option<Option<Side>> {
        self.result().map(|(winner, _)| winner)
    }

    /// The result at the current node, unless play has been resumed from there.
    pub fn result_here(&self) -> Option<GameResult<'_>> {
        match &self.tree.notes(self.current).decision {
            Some(_) if self.resumed_at == Some(self.current) => None,
            Some(decision) => Some((decision.winner, &decision.reason)),
            None if self.current == self.main_end => by_the_rules(&self.game),
            None => None,
        }
    }

    /// The score and the result of the main line, in words.
    pub fn result_in_words(&self) -> String {
        let [first, second] = self.final_game().score();
        let Some((winner, _)) = self.result() else { return format!("{first}-{second}, unfinished") };
        let who = winner.map_or("a draw".to_owned(), |side| format!("{} wins", self.variant().side_name(side)));
        let how = match self.decision().map(|decision| decision.reason.as_str()) {
            None => String::new(),
            Some(ADJUDICATED) => " by adjudication".to_owned(),
            Some(reason) if reason == STATED || winner.is_none() => ", as stated".to_owned(),
            Some(reason) => format!(" by forfeit ({reason})"),
        };
        format!("{first}-{second}, {who}{how}")
    }
}
