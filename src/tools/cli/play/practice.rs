//! Endgame practice: each move is checked against the solver, and the engine answers perfectly.

use anyhow::{Context, Result, anyhow};

use super::session::{Next, PlaySession};
use crate::engine::Game;
use crate::record::{Reader, Record};
use crate::rules::Move;
use crate::study::practice::{self, from_game, from_own_play};
use crate::support::text::quote;
use crate::tools::terminal::progress::note;

pub struct Practice {
    left: Option<u8>,
    /// Where the next endgame comes from, if not from the engine's own play.
    file: Option<Reader<'static>>,
    /// The last move that was refused, with its position's key. Typed again, it is played.
    refused: Option<(u64, Move)>,
}

impl Practice {
    pub fn new(left: Option<u8>, file: Option<Reader<'static>>) -> Self {
        Self { left, file, refused: None }
    }
}

impl PlaySession<'_> {
    /// With a file, the first endgame is that of the game on the board.
    pub fn begin_practice(&mut self, practice: Practice) -> Result<()> {
        let game = match &practice.file {
            Some(file) => from_game(self.record.game(), practice.left).with_context(|| file.place())?,
            None => self.own_endgame(practice.left)?,
        };
        self.practice = Some(practice);
        self.set_up(game)
    }

    pub fn practise_as_asked(&mut self, argument: &str) -> Result<Next> {
        let left = Some(argument).filter(|argument| !argument.is_empty()).map(str::parse).transpose();
        let left = left.map_err(|_| anyhow!("{} is not a number of empty squares or seeds", quote(argument)))?;
        self.begin_practice(Practice::new(left, None)).map(|()| Next::Play)
    }

    pub fn next_endgame(&mut self) -> Result<Next> {
        let game = match &mut self.practice {
            Some(Practice { left, file: Some(file), .. }) => {
                let record = file.game(file.number + 1, note)?;
                from_game(record.game(), *left).with_context(|| file.place())?
            }
            practice => {
                let left = practice.as_ref().and_then(|practice| practice.left);
                self.own_endgame(left)?
            }
        };
        self.set_up(game).map(|()| Next::Play)
    }

    fn own_endgame(&mut self, left: Option<u8>) -> Result<Game> {
        let (control, mut random) = (self.new_search(), self.engine.next_random());
        from_own_play(&mut self.engine, left, &mut random, &control)
    }

    fn set_up(&mut self, game: Game) -> Result<()> {
        let (side, engine_side) = (game.variant().side_name(game.mover()), game.mover().opponent());
        self.begin(Record::of(game), Some(engine_side))?;
        let outcome = practice::outcome(self.think(practice::best_move)?.value);
        self.console.say(&format!("You are {side}. With best play {side} {outcome}. Type a move, or help."))
    }

    /// Tells what a person's move is worth in a practice. False if they should try another, the first time.
    pub fn lets_pass(&mut self, mv: Move) -> Result<bool> {
        let (game, attempt) = (self.record.game(), (self.record.game().key(), mv));
        let is_checked = self.person_has_move(game) && game.legal().has_several();
        if self.practice.as_mut().is_none_or(|practice| practice.refused.take() == Some(attempt)) || !is_checked {
            return Ok(true);
        }
        let judgement = self.think(|engine, control, report| practice::judge(engine, mv, control, report))?;
        let (variant, is_refused) = (self.record.variant(), judgement.grade.asks_for_retry());
        let mut answer = judgement.in_words(variant);
        if is_refused {
            self.practice.iter_mut().for_each(|practice| practice.refused = Some(attempt));
            answer += &format!(" Try another, or type {} again to see why.", variant.move_name(mv));
        }
        self.console.say(&answer)?;
        Ok(!is_refused)
    }
}
