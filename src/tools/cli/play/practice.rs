//! Endgame practice: each move is checked against the solver, and the engine answers perfectly.

use anyhow::{Context, Result, anyhow, ensure};

use super::session::{NextStep, PlaySession, PracticeState};
use crate::engine::Game;
use crate::record::{Reader, Record};
use crate::rules::Move;
use crate::study::practice::{self, from_game, from_self_play};
use crate::support::text::quote;
use crate::tools::terminal::progress::note;

impl PlaySession<'_> {
    /// The command `practice [N]`, or `practice off`.
    pub fn practice(&mut self, argument: &str) -> Result<NextStep> {
        if argument.eq_ignore_ascii_case("off") {
            ensure!(self.practice.is_some(), "this is no practice");
            self.practice = None;
            self.console.print_line(&self.describe_players())?;
            self.start_new_game()?;
        } else if argument.is_empty() {
            self.start_practice(None, None)?;
        } else {
            let invalid = |_| anyhow!("{} is not a number of empty squares or seeds", quote(argument));
            self.start_practice(Some(argument.parse().map_err(invalid)?), None)?;
        }
        Ok(NextStep::ContinueGame)
    }

    /// With a `file`, the first endgame comes from the current game, which has just been read from it.
    pub fn start_practice(&mut self, endgame_size: Option<u8>, file: Option<Reader<'static>>) -> Result<()> {
        let game = match &file {
            Some(file) => from_game(self.record.game(), endgame_size).with_context(|| file.place())?,
            None => self.generate_endgame(endgame_size)?,
        };
        self.practice = Some(PracticeState { endgame_size, file, refused: None });
        self.start_endgame(game)
    }

    pub fn start_next_endgame(&mut self) -> Result<()> {
        let endgame_size = self.practice.as_ref().and_then(|state| state.endgame_size);
        let game = match self.practice.as_mut().and_then(|state| state.file.as_mut()) {
            Some(file) => {
                let record = file.game(file.number + 1, note)?;
                from_game(record.game(), endgame_size).with_context(|| file.place())?
            }
            None => self.generate_endgame(endgame_size)?,
        };
        self.start_endgame(game)
    }

    fn generate_endgame(&mut self, endgame_size: Option<u8>) -> Result<Game> {
        let control = self.new_search_control();
        let mut random = self.engine.next_random();
        from_self_play(&mut self.engine, endgame_size, &mut random, &control)
    }

    /// The person takes the side to move.
    fn start_endgame(&mut self, game: Game) -> Result<()> {
        let side = game.variant().side_name(game.mover());
        let engine_side = game.mover().opponent();
        self.start_game(Record::from_game(game), Some(engine_side))?;
        let outcome = self.search(practice::best_move)?.outcome();
        self.console.print_line(&format!("You are {side}. With best play {side} {outcome}. Type a move, or help."))
    }

    /// Whether a typed move is to be played. In practice, the solver's judgement is printed, and a mistake is refused
    /// once, so that the person can try again.
    pub fn practice_accepts(&mut self, mv: Move) -> Result<bool> {
        let Some(state) = &mut self.practice else { return Ok(true) };
        let game = self.record.game();
        let attempt = (game.key(), mv);
        let is_repeated = state.refused.take() == Some(attempt);
        let is_own_choice = self.is_human_turn(game) && game.legal().has_several();
        if is_repeated || !is_own_choice {
            return Ok(true);
        }

        let judgement =
            self.search(|engine, control, on_iteration| practice::judge(engine, mv, control, on_iteration))?;
        let variant = self.record.variant();
        let is_refused = judgement.grade.asks_for_retry();
        let mut text = judgement.in_words(variant);
        if is_refused && let Some(state) = &mut self.practice {
            state.refused = Some(attempt);
            text += &format!(" Try another, or type {} again to see why.", variant.move_name(mv));
        }
        self.console.print_line(&text)?;
        Ok(!is_refused)
    }
}
