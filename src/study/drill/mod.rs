//! Drills. A drill shows a position, accepts some of its moves, and replies.
//!
//! The accepted moves and the replies come from game records (`lines`), or in an endgame from the solver (`judging`).
//! A puzzle is a record with a single move. `progress` decides what is asked next.
//!
//! A drill keeps no game of its own. It looks at the engine's, so a front end can resume an exercise by setting up the
//! position and handing back the progress.

pub mod endgames;
pub mod judging;
mod lines;
mod progress;
pub mod puzzles;

pub use progress::Progress;

use anyhow::{Context, Result, ensure};

use crate::engine::{Engine, Game, Variant};
use crate::record::Record;
use crate::rules::{Move, Side};
use crate::search::SearchControl;
use judging::Grade;
use lines::{Lines, Reply};

/// The default is an endless drill of endgames.
#[derive(Default)]
pub struct Drill {
    lines: Lines,
    /// The empty squares or seeds of the endgames that an endless drill makes, or `None` for the usual number.
    endgame_size: Option<u8>,
    pub progress: Progress,
}

/// What a drill says to a move.
pub struct Answer {
    pub grade: Grade,
    /// A sentence for the person who made the move.
    pub text: String,
    /// The records' comments on the move and on the reply.
    pub comment: Option<String>,
    /// What is played after an accepted move, up to the person's next turn. It includes any forced passes.
    pub reply: Vec<Move>,
    /// Whether the exercise has nothing more to ask.
    pub is_finished: bool,
}

/// The way out for a person who is stuck.
pub struct Hint {
    /// At least one accepted move.
    pub moves: Vec<Move>,
    /// The moves in words, such as `a1, which wins by 10`.
    pub text: String,
}

impl Drill {
    /// A drill of puzzles or of a repertoire. Without a `side`, the person takes the one that starts each record.
    pub fn of_records(records: impl IntoIterator<Item = Record>, side: Option<Side>) -> Result<Self> {
        let mut drill = Self::default();
        records.into_iter().for_each(|record| drill.lines.add(&record, side));
        let whose = if side.is_some() { " for that side" } else { "" };
        ensure!(drill.total() > 0, "there is no move to ask{whose}");
        Ok(drill)
    }

    /// An endless drill of endgames from the engine's own play.
    pub fn of_endgames(variant: &'static Variant, left: Option<u8>) -> Result<Self> {
        endgames::endgame_size(variant, left)?;
        Ok(Self { endgame_size: left, ..Self::default() })
    }

    pub fn is_endless(&self) -> bool {
        self.lines.is_empty()
    }

    /// The number of positions that the drill can ask.
    pub fn total(&self) -> usize {
        self.lines.questions().count()
    }

    /// How many of them are still to be answered in this round.
    pub fn left(&self) -> usize {
        self.lines.questions().filter(|key| self.progress.urgency(key).is_some()).count()
    }

    /// Begins the next exercise, in a new round if none is left. The person has the side that is to move.
    pub fn next(&mut self, engine: &mut Engine, control: &SearchControl) -> Result<Record> {
        if self.is_endless() {
            return self.next_endgame(engine.variant(), |size| endgames::from_self_play(engine, size, control));
        }
        self.progress.begin_exercise();
        self.progress.advance_round(self.lines.questions());
        self.lines.exercise(&self.progress).context("there is no move to ask")
    }

    /// Begins an endgame that was missed, if it is time for one, and otherwise the one that `find` gives for the size.
    pub fn next_endgame(&mut self, variant: &Variant, find: impl FnOnce(Option<u8>) -> Result<Game>) -> Result<Record> {
        let game = self.progress.take_missed(variant).map_or_else(|| find(self.endgame_size), Ok)?;
        Ok(self.begin_endgame(game))
    }

    pub fn begin_endgame(&mut self, game: Game) -> Record {
        self.progress.begin_exercise();
        Record::from_game(game)
    }

    /// Whether it is the solver that judges the moves of this game.
    pub fn is_endgame(&self, game: &Game) -> bool {
        self.is_endless() || self.lines.has_endgame(&start_of(game))
    }

    /// Judges a legal move in the engine's game, and notes the outcome. It is for the caller to play the moves.
    pub fn answer(&mut self, mv: Move, engine: &mut Engine, control: &SearchControl) -> Result<Answer> {
        let game = engine.game().clone();
        let answer = if self.is_endgame(&game) {
            self.answer_in_endgame(&game, mv, engine, control)
        } else {
            self.answer_from_lines(&game, mv)
        };
        engine.set_game(game);
        answer
    }

    fn answer_from_lines(&mut self, game: &Game, mv: Move) -> Result<Answer> {
        let name = in_prose(game.variant(), mv);
        let edge = match self.lines.edge_of(game, mv)? {
            Some(edge) if !edge.is_mistake => edge,
            refused => {
                self.progress.miss(game);
                let comment = refused.and_then(|edge| edge.comment.clone());
                return Ok(Answer::refusal(Grade::Wrong, format!("No: {name} is not the move here."), comment));
            }
        };
        let remark = if self.progress.pass(game) { "" } else { " This one will come back." };
        let Reply { moves, comment, is_last } = self.lines.reply(game, mv, edge, &self.progress);
        Ok(Answer {
            grade: Grade::Right,
            text: format!("Right: {name}.{remark}"),
            comment,
            reply: moves,
            is_finished: is_last,
        })
    }

    /// An endgame counts as one question, which is passed by playing it to the end.
    fn answer_in_endgame(
        &mut self,
        game: &Game,
        mv: Move,
        engine: &mut Engine,
        control: &SearchControl,
    ) -> Result<Answer> {
        endgames::check_size(game)?;
        let graded = judging::judge(engine, mv, control)?;
        let (grade, text) = (graded.grade, graded.in_words(game.variant()));
        if grade.asks_for_retry() {
            self.progress.miss(&start_of(game));
            return Ok(Answer::refusal(grade, text, None));
        }
        let (mut after, mut reply) = (game.clone(), Vec::new());
        after.push(mv);
        while !after.is_over() && (after.mover() != game.mover() || after.must_pass()) {
            engine.set_game(after.clone());
            let defence = if after.must_pass() { Move::PASS } else { judging::best_move(engine, control)?.played.mv };
            after.push(defence);
            reply.push(defence);
        }
        if after.is_over() && !self.is_endless() {
            self.progress.pass(&start_of(game));
        }
        Ok(Answer { grade, text, comment: None, reply, is_finished: after.is_over() })
    }

    /// Gives the answer away, which counts as a miss.
    pub fn hint(&mut self, engine: &mut Engine, control: &SearchControl) -> Result<Hint> {
        let (game, variant) = (engine.game().clone(), engine.variant());
        if self.is_endgame(&game) {
            endgames::check_size(&game)?;
            let best = judging::best_move(engine, control)?;
            self.progress.miss(&start_of(&game));
            let text = format!("{}, which {}", variant.move_name(best.played.mv), best.outcome());
            return Ok(Hint { moves: vec![best.played.mv], text });
        }
        let moves = self.lines.accepted_moves(&game)?;
        self.progress.miss(&game);
        Ok(Hint { text: variant.move_names(moves.iter().copied()).join(" or "), moves })
    }

    /// Leaves the question in this game for later, which counts as a miss.
    pub fn skip(&mut self, game: &Game) {
        if self.lines.has_endgame(&start_of(game)) {
            self.progress.miss(&start_of(game));
        } else if self.lines.accepted_moves(game).is_ok() {
            self.progress.miss(game);
        }
    }
}

impl Answer {
    fn refusal(grade: Grade, text: String, comment: Option<String>) -> Self {
        Self { grade, text, comment, reply: Vec::new(), is_finished: false }
    }

    /// The moves that `mv` and this answer add to the game. A move that is refused adds none.
    pub fn moves_played(&self, mv: Move) -> Vec<Move> {
        if self.grade.asks_for_retry() { Vec::new() } else { [&[mv], &self.reply[..]].concat() }
    }
}

/// A move's name for a sentence, where a bare `a` would read as a word.
fn in_prose(variant: &Variant, mv: Move) -> String {
    format!("{}{}", if variant.board_size.is_some() { "" } else { "pit " }, variant.move_name(mv))
}

fn start_of(game: &Game) -> Game {
    let mut start = game.clone();
    game.history().iter().for_each(|_| start.pop());
    start
}
