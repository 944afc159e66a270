//! Drills in the terminal: puzzles and repertoires from files, and endgame practice.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};

use super::session::{DrillState, NextStep, PlaySession};
use crate::engine::Engine;
use crate::record::{ReadItem, Reader, Record, VariantHint};
use crate::rules::Move;
use crate::search::SearchControl;
use crate::study::drill::{Drill, endgames, judging};
use crate::study::reasons;
use crate::support::text::{pluralise, quote, replace_controls_except_newlines};
use crate::tools::terminal::progress::note;

/// All the games of the files. One that is damaged is reported and skipped.
pub fn read_games(paths: &[PathBuf], assumed: VariantHint) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        for item in Reader::open_file(path, assumed)? {
            match item {
                ReadItem::Game(record) => records.push(record),
                ReadItem::Notice(text) => note(&text),
                ReadItem::Error(error) => note(&format!("{error:#}")),
            }
        }
    }
    Ok(records)
}

impl PlaySession<'_> {
    /// The command `practice [N]`, or `practice off`.
    pub fn practice(&mut self, argument: &str) -> Result<NextStep> {
        if argument.eq_ignore_ascii_case("off") {
            ensure!(self.drill.is_some(), "this is no practice");
            self.drill = None;
            self.console.print_line(&self.describe_players())?;
            self.start_new_game()?;
        } else {
            let invalid = |_| anyhow!("{} is not a number of empty squares or seeds", quote(argument));
            let size = if argument.is_empty() { None } else { Some(argument.parse().map_err(invalid)?) };
            self.start_practice(size, None)?;
        }
        Ok(NextStep::ContinueGame)
    }

    /// With a `file`, the first endgame comes from the current game, which has just been read from it.
    pub fn start_practice(&mut self, endgame_size: Option<u8>, file: Option<Reader<'static>>) -> Result<()> {
        let mut drill = Drill::of_endgames(self.record.variant(), endgame_size)?;
        let record = match &file {
            Some(file) => {
                let game = endgames::from_game(self.record.game(), endgame_size).with_context(|| file.place())?;
                drill.begin_endgame(game)
            }
            None => self.search(|engine, control, _| drill.next(engine, control))?,
        };
        self.drill = Some(DrillState::new(drill, file));
        self.start_exercise(record)
    }

    pub fn start_drill(&mut self, drill: Drill) -> Result<()> {
        let positions = pluralise(drill.total(), "position");
        self.console
            .print_line(&format!("The drill has {positions}. Type a move, or hint, new to skip, help, quit."))?;
        self.drill = Some(DrillState::new(drill, None));
        self.next_exercise()
    }

    /// The command `new`.
    pub fn skip_exercise(&mut self) -> Result<()> {
        if let Some(state) = self.drill.as_mut().filter(|state| !state.is_round_over) {
            state.drill.skip(self.record.game());
        }
        self.next_exercise()
    }

    fn next_exercise(&mut self) -> Result<()> {
        let record = self.search_in_drill(|DrillState { drill, file, is_round_over, .. }, engine, control| {
            *is_round_over = false;
            let Some(file) = file else { return drill.next(engine, control) };
            drill.next_endgame(engine.variant(), |size| {
                let record = file.game(file.number + 1, note)?;
                endgames::from_game(record.game(), size).with_context(|| file.place())
            })
        })?;
        self.start_exercise(record)
    }

    /// The person takes the side to move.
    fn start_exercise(&mut self, record: Record) -> Result<()> {
        let (side, moves) = (record.game().mover(), record.game().move_names());
        let name = record.variant().side_name(side);
        self.start_game(record, Some(side.opponent()))?;
        let task = self.search_in_drill(|DrillState { drill, .. }, engine, control| {
            let left = if drill.is_endless() { String::new() } else { format!("\n{} to go. ", drill.left()) };
            let goal = if drill.is_endgame(engine.game()) {
                format!(
                    "With best play {name} {}. Type a move, or help.",
                    judging::best_move(engine, control)?.outcome()
                )
            } else if moves.is_empty() {
                "Find the move.".to_owned()
            } else {
                format!("Find the move after {}.", moves.join(" "))
            };
            Ok(format!("{left}You are {name}. {goal}"))
        })?;
        self.console.print_line(&task)?;
        self.print_comment(self.record.comment(self.record.current_node()).map(str::to_owned))
    }

    /// Has the drill judge the person's move, and plays it with the reply if it is accepted.
    pub fn answer_in_drill(&mut self, mv: Move) -> Result<NextStep> {
        let game = self.record.game().clone();
        let attempt = Some((game.key(), mv));
        let answer = self.search_in_drill(|state, engine, control| {
            // In endgame practice a person may insist on a mistake, to see it punished.
            if state.refused.take() == attempt && state.drill.is_endless() {
                return Ok(None);
            }
            let answer = state.drill.answer(mv, engine, control)?;
            state.refused = attempt.filter(|_| answer.grade.asks_for_retry());
            Ok(Some(answer))
        })?;
        self.record.resume_play();
        let Some(answer) = answer else { return self.make_move(mv).map(|()| NextStep::ContinueGame) };

        if answer.grade.asks_for_retry() {
            let name = game.variant().move_name(mv);
            let way_out =
                if self.has_drill_from_files() { "hint".to_owned() } else { format!("{name} again to see why") };
            self.console.print_line(&format!("{} Try another, or type {way_out}.", answer.text))?;
            return self.print_comment(answer.comment).map(|()| NextStep::Prompt);
        }
        if game.legal().has_several() {
            self.console.print_line(&answer.text)?;
        }
        answer.moves_played(mv).into_iter().try_for_each(|mv| self.make_move(mv))?;
        self.print_comment(answer.comment)?;
        match &mut self.drill {
            Some(state) if answer.is_finished && !state.drill.is_endless() => {
                if state.drill.left() == 0 {
                    state.is_round_over = true;
                    return self.reply("\nYou have done them all. Type new for another round, or quit.");
                }
                self.next_exercise()?;
            }
            _ => {}
        }
        Ok(NextStep::ShowBoard)
    }

    /// The command `hint`.
    pub fn hint_in_drill(&mut self) -> Result<NextStep> {
        let hint = self.search_in_drill(|state, engine, control| state.drill.hint(engine, control))?;
        let mv = hint.moves[0];
        let reasons = self.search(|engine, control, _| reasons::why_good(engine, mv, control))?;
        let why = reasons::in_words(&reasons, mv, self.record.variant()).filter(|_| hint.moves.len() == 1);
        self.reply(&format!("Hint: {}.{}", hint.text, why.map_or(String::new(), |words| format!(" It {words}."))))
    }

    /// The command `go`, on the person's turn.
    pub fn give_up_in_drill(&mut self) -> Result<NextStep> {
        let hint = self.search_in_drill(|state, engine, control| state.drill.hint(engine, control))?;
        self.answer_in_drill(hint.moves[0])
    }

    fn print_comment(&mut self, comment: Option<String>) -> Result<()> {
        comment.map_or(Ok(()), |text| self.console.print_line(&replace_controls_except_newlines(&text)))
    }

    fn search_in_drill<T>(
        &mut self,
        run: impl FnOnce(&mut DrillState, &mut Engine, &SearchControl) -> Result<T>,
    ) -> Result<T> {
        let mut state = self.drill.take().context("this is no drill")?;
        let result = self.search(|engine, control, _| run(&mut state, engine, control));
        self.drill = Some(state);
        result
    }
}
