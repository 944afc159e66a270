//! Puzzles, repertoires and endgames to practise.

use std::fmt;

use super::engine::Engine;
use super::error::{Error, ErrorKind, WithKind};
use super::game::{Game, Move, Variant};
use super::record::Record;
use super::search::Stop;
use crate::engine;
use crate::rules::Side;
use crate::search::SearchControl;
use crate::study::drill::{self, Progress, puzzles};

impl Engine {
    /// A puzzle for each clear mistake in the games, as `sowflip puzzles` makes them. With a `side`, only its mistakes
    /// count. The options `depth`, `nodes` and `movetime` limit the first search of each move.
    pub fn puzzles(&mut self, games: &[Record], side: Option<Side>, stop: &Stop) -> Result<Vec<Record>, Error> {
        let (control, mut found) = (stop.control(), Vec::new());
        let choices =
            games.iter().flat_map(|record| puzzles::choices(&record.0, |mover| side.is_none_or(|only| only == mover)));
        let done = puzzles::find(choices, puzzles::Mistakes::WithOneSolution, &mut self.0, &control, |puzzle| {
            found.extend(puzzle.map(Record));
            Ok(())
        });
        done.map(|()| found).with_kind(if control.was_stopped() { ErrorKind::Stopped } else { ErrorKind::Memory })
    }
}

/// Shows a position, accepts some of its moves, and replies. What was missed comes back sooner.
///
/// ```
/// use sowflip::{Drill, Engine, Records, Stop};
///
/// let repertoire: Vec<_> = Records::new("1. f5 d6 (1... f6 2. e6) 2. c3".as_bytes()).collect::<Result<_, _>>()?;
/// let (mut drill, mut engine, stop) = (Drill::new(&repertoire, None)?, Engine::new()?, Stop::new());
/// let game = drill.next_exercise(&mut engine, &stop)?;
/// let answer = drill.play(game.variant().parse_move("f5", game.mover())?, &mut engine, &stop)?;
/// assert!(answer.is_accepted());
/// assert_eq!((answer.reply()[0].to_string(), drill.left()), ("d6".to_owned(), 2));
/// # Ok::<(), sowflip::Error>(())
/// ```
pub struct Drill {
    inner: drill::Drill,
    game: engine::Game,
    comment: Option<String>,
    is_asking: bool,
}

impl Drill {
    /// A drill of puzzles or of a repertoire. Without a `side`, the person takes the one that starts each record.
    pub fn new(records: &[Record], side: Option<Side>) -> Result<Self, Error> {
        let inner = drill::Drill::of_records(records.iter().map(|record| record.0.clone()), side);
        let variant = records.first().map_or(engine::Variant::standard(), |record| record.0.variant());
        Ok(Self::of(inner.with_kind(ErrorKind::Drill)?, variant))
    }

    /// An endless drill of endgames from the engine's own play, with `left` empty squares or seeds, from 2 to 24.
    pub fn endgames(variant: Variant, left: Option<u8>) -> Result<Self, Error> {
        Ok(Self::of(drill::Drill::of_endgames(variant.0, left).with_kind(ErrorKind::Drill)?, variant.0))
    }

    fn of(inner: drill::Drill, variant: &'static engine::Variant) -> Self {
        Self { inner, game: engine::Game::new(variant), comment: None, is_asking: false }
    }

    /// Begins the next exercise, in a new round if none is left. The person has the side that is to move. A question
    /// that is still open counts as missed.
    pub fn next_exercise(&mut self, engine: &mut Engine, stop: &Stop) -> Result<Game, Error> {
        if self.is_asking {
            self.inner.skip(&self.game);
        }
        let record = self.search(engine, stop, drill::Drill::next)?;
        self.comment = record.comment(record.current_node()).map(str::to_owned);
        (self.game, self.is_asking) = (record.game().clone(), true);
        Ok(self.game())
    }

    /// Judges a move. If it is accepted, it is played with the reply.
    pub fn play(&mut self, mv: Move, engine: &mut Engine, stop: &Stop) -> Result<Answer, Error> {
        self.check_asking()?;
        let (mv, variant) = (self.game().legal_move(mv)?, self.game().variant());
        let answer = self.search(engine, stop, |drill, engine, control| drill.answer(mv, engine, control))?;
        answer.moves_played(mv).into_iter().for_each(|mv| self.game.push(mv));
        (self.comment, self.is_asking) = (answer.comment, !answer.is_finished);
        let reply = answer.reply.into_iter().map(|mv| variant.wrap_move(mv)).collect();
        Ok(Answer { grade: answer.grade, text: answer.text, reply })
    }

    /// At least one accepted move. Asking counts as a miss.
    pub fn hint(&mut self, engine: &mut Engine, stop: &Stop) -> Result<Vec<Move>, Error> {
        self.check_asking()?;
        let hint = self.search(engine, stop, drill::Drill::hint)?;
        Ok(hint.moves.into_iter().map(|mv| self.game().variant().wrap_move(mv)).collect())
    }

    /// The exercise's game as it stands.
    pub fn game(&self) -> Game {
        Game(self.game.clone())
    }

    /// What the records say about the start of the exercise, or about the last move that was tried and its reply.
    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }

    /// Whether the exercise waits for a move.
    pub fn is_asking(&self) -> bool {
        self.is_asking
    }

    /// How many positions are still to be answered in this round. It is 0 in an endless drill.
    pub fn left(&self) -> usize {
        self.inner.left()
    }

    /// How many positions the drill can ask. It is 0 in an endless drill.
    pub fn total(&self) -> usize {
        self.inner.total()
    }

    /// What the person knows, as a line of JSON to store.
    pub fn progress(&self) -> String {
        self.inner.progress.to_json()
    }

    /// Goes on from stored progress. It is kept by position, so it outlasts changes to the records.
    pub fn set_progress(&mut self, json: &str) -> Result<(), Error> {
        self.inner.progress = Progress::from_json(json).with_kind(ErrorKind::Drill)?;
        Ok(())
    }

    fn check_asking(&self) -> Result<(), Error> {
        if self.is_asking { Ok(()) } else { Err(ErrorKind::Drill.into_error("begin the next exercise first")) }
    }

    fn search<T>(
        &mut self,
        engine: &mut Engine,
        stop: &Stop,
        run: impl FnOnce(&mut drill::Drill, &mut engine::Engine, &SearchControl) -> anyhow::Result<T>,
    ) -> Result<T, Error> {
        let control = stop.control();
        engine.0.set_game(self.game.clone());
        let result = run(&mut self.inner, &mut engine.0, &control);
        result.with_kind(if control.was_stopped() { ErrorKind::Stopped } else { ErrorKind::Drill })
    }
}

impl fmt::Debug for Drill {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Drill").field("game", &self.game()).finish_non_exhaustive()
    }
}

/// What a drill says to a move. It is shown as a sentence for the person who made the move.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    grade: drill::judging::Grade,
    text: String,
    reply: Vec<Move>,
}

impl Answer {
    /// Whether the move has been played. If not, the person should try another.
    pub fn is_accepted(&self) -> bool {
        !self.grade.asks_for_retry()
    }

    /// `right` or `wrong`, or in an endgame one of the grades of the protocol's `judge`.
    pub fn grade(&self) -> &'static str {
        self.grade.name()
    }

    /// What was played after the move, up to the person's next turn. It includes any forced passes.
    pub fn reply(&self) -> &[Move] {
        &self.reply
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
