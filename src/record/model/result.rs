//! A game's result: by the rules where it was played out, and otherwise by a decision that stands at its end.

use super::Record;
use crate::engine::{Game, Variant};
use crate::rules::Side;

pub const RESIGN: &str = "resign";
pub const TIME: &str = "time";
/// The `reason` where a file gives none.
pub const STATED: &str = "stated";
/// The `reason` of a game that a referee has decided before its end.
pub const ADJUDICATED: &str = "adjudicated";

/// How a line was ended before the rules would end it.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: String,
    /// What the loser did, if a referee has seen a fault.
    pub fault: Option<String>,
    /// A referee's verdict and its grounds.
    pub adjudication: Option<String>,
    /// It was made on this board, and not read from a file. Then a take-back withdraws it.
    pub is_retractable: bool,
}

impl Decision {
    pub fn new(winner: Option<Side>, reason: &str) -> Self {
        Self { winner, reason: reason.to_owned(), fault: None, adjudication: None, is_retractable: false }
    }

    /// `black resign`. Files have a place for one result only, so that of a variation is noted in these words.
    pub fn as_note(&self, variant: &Variant) -> String {
        let reason = self.reason.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        format!("{} {reason}", variant.winner_name(self.winner))
    }

    pub fn of_note(note: &str) -> Option<Self> {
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
    /// What has ended the main line, if the rules have not.
    pub fn decision(&self) -> Option<&Decision> {
        self.tree.notes(self.end).decision.as_deref()
    }

    /// Ends the main line.
    pub fn decide(&mut self, decision: Decision) {
        self.tree.notes_mut(self.end).decision = Some(Box::new(decision));
    }

    /// The result of the main line; `None` while the game is unfinished.
    pub fn result(&self) -> Option<GameResult<'_>> {
        let decided = self.decision().map(|decision| (decision.winner, decision.reason.as_str()));
        decided.or_else(|| by_the_rules(&self.final_game()))
    }

    pub fn is_finished(&self) -> bool {
        self.result().is_some()
    }

    /// `Some(None)` is a draw.
    pub fn winner(&self) -> Option<Option<Side>> {
        self.result().map(|(winner, _)| winner)
    }

    /// The result that is recorded where the board stands, unless somebody is playing on from there.
    pub fn result_here(&self) -> Option<GameResult<'_>> {
        match &self.tree.notes(self.here).decision {
            Some(decision) => (self.replay != Some(self.here)).then_some((decision.winner, &decision.reason)),
            None => by_the_rules(&self.game).filter(|_| self.here == self.end),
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
