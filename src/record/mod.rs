//! Games and positions as files hold them: text in, text out.
//!
//! The `reader` tells each game's format by how it begins. That format's module parses it to a `draft`, or, in
//! text without a format, `find` looks for one. Replaying the draft under the rules gives a [`Record`]. A
//! [`Format`] writes one.

mod brackets;
mod cursor;
mod date;
mod draft;
mod egaroucid;
mod fen;
mod find;
mod format;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
pub mod ggf;
mod grid;
pub mod jsonl;
mod labels;
mod lines;
mod moves;
mod pgn;
mod pits;
mod quest;
mod reader;
mod sgf;
mod stated;
pub mod text;
pub mod thinking;
mod transcript;
mod tree;
mod wthor;

pub use draft::Assumed;
pub use format::Format;
pub use reader::{Entry, Reader};
pub use tree::{Tree, Variation};

use crate::engine::Game;
use crate::game::Side;
use stated::STATED;
use thinking::Thinking;

/// The name of a player whom a file does not name.
pub const NOBODY: &str = "?";

/// The `reason` of a game that a referee has decided before its end.
pub const ADJUDICATED: &str = "adjudicated";

// Real games stay far below these limits.
const LARGEST_GAME: usize = 1 << 20;
const MOST_MOVES: usize = 5000;
const DEEPEST_NESTING: usize = 1000;

/// A game, and what its file says about it.
#[derive(Clone)]
pub struct Record {
    pub game: Game,
    pub details: Details,
}

#[derive(Clone, Debug)]
pub struct Details {
    pub players: [String; 2],
    pub event: Option<String>,
    pub site: Option<String>,
    pub date: Option<String>,
    /// In order, each with the number of moves before it.
    pub comments: Vec<(usize, String)>,
    pub variations: Vec<Variation>,
    /// Whether the file has more than was read: a variation with a bad move, or a komi.
    pub is_partial: bool,
    /// How many of the first moves were given to the players, as XOT's eight are.
    pub given: usize,
    /// The best score that an OBF file gives for the position.
    pub published_score: Option<i32>,
    pub forfeit: Option<Forfeit>,
    /// Whether the file calls an unfinished game a draw.
    pub is_stated_draw: bool,
    pub thinking: Thinking,
    pub seconds: [f64; 2],
    // Only our own format has the rest.
    pub id: Option<u64>,
    pub stage: Option<String>,
    /// A referee's verdict and its grounds. A win is a `forfeit` as well.
    pub adjudication: Option<String>,
}

/// How a game was decided before its end.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub winner: Side,
    pub reason: String,
    pub fault: Option<String>,
}

impl Default for Details {
    fn default() -> Self {
        Self {
            players: [NOBODY; 2].map(str::to_owned),
            event: None,
            site: None,
            date: None,
            comments: Vec::new(),
            is_partial: false,
            variations: Vec::new(),
            given: 0,
            published_score: None,
            id: None,
            seconds: [0.0; 2],
            stage: None,
            forfeit: None,
            is_stated_draw: false,
            adjudication: None,
            thinking: Thinking::default(),
        }
    }
}

impl Record {
    pub fn of(game: Game) -> Self {
        Self { game, details: Details::default() }
    }

    /// A game that went on from this one, with all that is still true of it.
    pub fn continued(&self, game: &Game) -> Self {
        let turns = self.game.turns().iter().zip(game.turns());
        let shared = turns.take_while(|(old, new)| old.mv == new.mv).count();
        let mut details = self.details.clone();
        details.comments.retain(|&(plies, _)| plies <= shared);
        details.variations.clear();
        details.given = details.given.min(shared);
        if [self.game.turns().len(), game.turns().len()] != [shared; 2] {
            (details.forfeit, details.adjudication, details.is_stated_draw) = (None, None, false);
        }
        details.thinking.resize(shared);
        details.thinking.resize(game.turns().len());
        Self { game: game.clone(), details }
    }

    /// The game before its first move.
    pub fn beginning(&self) -> Game {
        let mut game = self.game.clone();
        self.game.turns().iter().for_each(|_| game.pop());
        game
    }

    /// The start, unless it is the usual one.
    pub fn special_start(&self) -> Option<String> {
        let usual = Game::new(self.game.variant());
        let beginning = self.beginning();
        ((beginning.key(), beginning.mover()) != (usual.key(), usual.mover())).then(|| self.game.start())
    }

    /// What the file says after so many moves.
    pub fn comment(&self, plies: usize) -> Option<&str> {
        let comments = &self.details.comments;
        comments.binary_search_by_key(&plies, |comment| comment.0).ok().map(|index| comments[index].1.as_str())
    }

    pub fn is_adjudicated_draw(&self) -> bool {
        self.details.adjudication.is_some() && self.details.forfeit.is_none()
    }

    fn is_early_draw(&self) -> bool {
        self.details.is_stated_draw || self.is_adjudicated_draw()
    }

    /// Why the game ended, by the moves or else by the file's word.
    pub fn reason(&self) -> Option<&str> {
        let draw = self.is_early_draw().then_some(if self.details.is_stated_draw { STATED } else { ADJUDICATED });
        let stated = self.details.forfeit.as_ref().map(|forfeit| forfeit.reason.as_str());
        self.game.outcome().map(|outcome| outcome.ending.name()).or(stated).or(draw)
    }

    /// The result, by the moves or else by the file's word. `Some(None)` is a draw.
    pub fn winner(&self) -> Option<Option<Side>> {
        let stated = self.details.forfeit.as_ref().map(|forfeit| Some(forfeit.winner));
        self.game.outcome().map(|outcome| outcome.winner).or(stated).or(self.is_early_draw().then_some(None))
    }

    /// The score and the result, in words.
    pub fn result(&self) -> String {
        let ([first, second], variant) = (self.game.score(), self.game.variant());
        let result = match (self.game.outcome().map(|outcome| outcome.winner), &self.details.forfeit) {
            (Some(Some(winner)), _) => format!("{} wins", variant.side_name(winner)),
            (Some(None), _) => "a draw".to_owned(),
            (None, Some(forfeit)) if forfeit.reason == ADJUDICATED => {
                format!("{} wins by adjudication", variant.side_name(forfeit.winner))
            }
            (None, None) if self.is_adjudicated_draw() => "a draw by adjudication".to_owned(),
            (None, None) if self.details.is_stated_draw => "a draw, as stated".to_owned(),
            (None, Some(forfeit)) if forfeit.reason == STATED => {
                format!("{} wins, as stated", variant.side_name(forfeit.winner))
            }
            (None, Some(forfeit)) => {
                format!("{} wins by forfeit ({})", variant.side_name(forfeit.winner), forfeit.reason)
            }
            (None, None) => "unfinished".to_owned(),
        };
        format!("{first}-{second}, {result}")
    }
}

/// A tag's value, unless it only holds the place of one, as `????.??.??` does.
fn if_known(value: String) -> Option<String> {
    value.contains(|c: char| !"?.- ".contains(c)).then_some(value)
}
