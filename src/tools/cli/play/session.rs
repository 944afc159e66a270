//! The state of a game in the terminal, and the basic steps that its commands share.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};

use super::Arguments;
use super::autosave::Autosave;
use crate::engine::{Engine, FULL_STRENGTH, Game, OnIteration, Strength};
use crate::record::{Reader, Record, UNKNOWN_NAME};
use crate::rules::{Move, Side};
use crate::search::SearchControl;
use crate::study::drill::{Drill, judging};
use crate::study::openings;
use crate::support::text::printable;
use crate::tools::files::display_path;
use crate::tools::os;
use crate::tools::terminal::console::Console;
use crate::tools::terminal::progress::SearchSpinner;

/// A human player's name in a saved game. The names tell `--resume` who had which side, in any format with names.
pub const PERSON: &str = "Person";

/// What the main loop does after a move or a command.
pub enum NextStep {
    /// Only prompt again.
    Prompt,
    /// Show the board and prompt. The engine waits, even if it is to move.
    ShowBoard,
    /// Let the engine move if it is its turn, and then show the board and prompt.
    ContinueGame,
}

pub struct PlaySession<'a> {
    pub arguments: &'a Arguments,
    pub engine: Engine,
    pub console: Console,
    pub record: Record,
    pub autosave: Option<Autosave>,
    /// `Some` during a drill, which endgame practice is too.
    pub drill: Option<DrillState>,
    /// The control of the latest search, which the Ctrl-C handler stops.
    current_search: Arc<Mutex<Arc<SearchControl>>>,
}

pub struct DrillState {
    pub drill: Drill,
    /// The games that endgames are taken from. Without a file, the engine plays itself to make them.
    pub file: Option<Reader<'static>>,
    /// The last move that was refused, with its position's key.
    pub refused: Option<(u64, Move)>,
    pub is_round_over: bool,
}

impl DrillState {
    pub fn new(drill: Drill, file: Option<Reader<'static>>) -> Self {
        Self { drill, file, refused: None, is_round_over: false }
    }
}

impl<'a> PlaySession<'a> {
    pub fn new(arguments: &'a Arguments, engine: Engine, engine_side: Option<Side>, record: Record) -> Result<Self> {
        let console = Console::on_stdout()?;
        let current_search = Arc::<Mutex<Arc<SearchControl>>>::default();
        if console.is_interactive() {
            let current_search = Arc::clone(&current_search);
            os::on_ctrl_c(move || current_search.lock().unwrap_or_else(PoisonError::into_inner).stop())?;
        }
        let mut session = Self { arguments, engine, console, record, autosave: None, drill: None, current_search };
        session.assign_sides(engine_side);
        Ok(session)
    }

    /// Whether puzzles or a repertoire are being drilled. Unlike an endgame, they are no game to move about in.
    pub fn has_drill_from_files(&self) -> bool {
        self.drill.as_ref().is_some_and(|state| !state.drill.is_endless())
    }

    /// `None` when two people play.
    pub fn engine_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.record.seats()[side.index()].is_some())
    }

    /// Records who plays which side from now on, and at which strength. A real name from a file is kept.
    pub fn assign_sides(&mut self, engine_side: Option<Side>) {
        let strength = if self.drill.is_some() { Strength::Level(FULL_STRENGTH) } else { self.engine.strength() };
        // The record puts the engine's name only on a side that has none, so our own placeholder is removed first.
        self.rename_players(PERSON, UNKNOWN_NAME);
        self.record.set_seats(Side::BOTH.map(|side| (Some(side) == engine_side).then_some(strength)));
        self.rename_players(UNKNOWN_NAME, PERSON);
    }

    /// The names in a finished game never change.
    fn rename_players(&mut self, old: &str, new: &str) {
        if self.record.is_finished() {
            return;
        }
        for name in &mut self.record.details.players {
            if name == old {
                *name = new.to_owned();
            }
        }
    }

    pub fn describe_players(&self) -> String {
        let Some(engine_side) = self.engine_side() else { return "Two people play.".to_owned() };
        let side = self.record.variant().side_name(engine_side.opponent());
        match self.drill {
            Some(_) => format!("You are {side}, against perfect play."),
            None => format!("You are {side}, against {}.", self.describe_strength(self.engine.strength())),
        }
    }

    pub fn describe_strength(&self, strength: Strength) -> String {
        let (variant, label) = (self.record.variant(), strength.label(self.record.variant()));
        match strength {
            Strength::Level(_) => format!("{strength} of 10 (rating {}, {label})", strength.rating(variant)),
            Strength::Rating(_) => format!("{strength} ({label})"),
        }
    }

    /// Starts a game with the same sides, from the usual start or, with `--xot`, from a random balanced opening.
    pub fn start_new_game(&mut self) -> Result<()> {
        let record = if self.arguments.xot {
            self.random_opening()?
        } else {
            Record::from_game(Game::new(self.record.variant()))
        };
        self.start_game(record, self.engine_side())
    }

    fn random_opening(&mut self) -> Result<Record> {
        let control = self.new_search_control();
        let mut random = self.engine.next_random();
        let game = openings::balanced(self.record.variant(), openings::DEFAULT_PLIES, &mut random, &control)?;
        let mut record = Record::from_game(game);
        record.details.given = record.ply();
        self.console.print_line(&format!("The opening is given: {}.", record.game().move_names().join(" ")))?;
        Ok(record)
    }

    /// Replaces the current game. Autosaving ends, so that the new game does not overwrite the old one.
    pub fn start_game(&mut self, record: Record, engine_side: Option<Side>) -> Result<()> {
        if let Some(Autosave { path, .. }) = self.autosave.take() {
            self.console.print_line(&format!(
                "{} keeps the last game. To keep this one, type save FILE.",
                display_path(&path)
            ))?;
        }
        self.engine.new_game(record.variant());
        self.record = record;
        self.assign_sides(engine_side);
        Ok(())
    }

    /// Whether the game ends in the position on the board, by the rules or by a result such as a resignation.
    pub fn is_over(&self) -> bool {
        self.record.game().is_over() || self.record.result_here().is_some()
    }

    /// Fails if no move may be made. A game that was resigned in this session is over, but a game that was loaded
    /// with a resignation can be played on, in a variation.
    pub fn ensure_playable(&self) -> Result<()> {
        let is_round_over = self.drill.as_ref().is_some_and(|state| state.is_round_over);
        ensure!(!is_round_over, "this round is over; new begins another");
        let is_over = self.record.game().is_over() || self.record.can_retract();
        ensure!(!is_over, "the game is over; undo or goto N takes you back into it");
        Ok(())
    }

    /// Whether a person is to move in `game`. A forced pass does not count, because it is made automatically.
    pub fn is_human_turn(&self, game: &Game) -> bool {
        !game.must_pass() && Some(game.mover()) != self.engine_side()
    }

    pub fn make_move(&mut self, mv: Move) -> Result<()> {
        self.record.make_move(mv)?;
        self.update_autosave()?;
        self.console.describe_last_move(self.record.game())
    }

    pub fn make_engine_move(&mut self) -> Result<()> {
        let mv = if self.record.game().must_pass() {
            Move::PASS
        } else if self.drill.is_some() {
            self.search(|engine, control, _| judging::best_move(engine, control))?.played.mv
        } else {
            let best = self.search(|engine, control, on_iteration| {
                engine.choose_move(&engine.limits(), 1, control, on_iteration)
            })?;
            best.first_move()
        };
        self.make_move(mv)
    }

    pub fn update_autosave(&mut self) -> Result<()> {
        match &mut self.autosave {
            Some(autosave) => autosave.update(&mut self.record, &mut self.console),
            None => Ok(()),
        }
    }

    /// Makes a search control that Ctrl-C stops.
    pub fn new_search_control(&self) -> Arc<SearchControl> {
        let control = Arc::new(SearchControl::default());
        *self.current_search.lock().unwrap_or_else(PoisonError::into_inner) = Arc::clone(&control);
        control
    }

    /// Runs a search of the position on the board, with a status line, and lets Ctrl-C stop it.
    pub fn search<R>(&mut self, run: impl FnOnce(&mut Engine, &SearchControl, OnIteration) -> Result<R>) -> Result<R> {
        let control = self.new_search_control();
        let variant = self.record.variant();
        self.engine.set_game(self.record.game().clone());
        SearchSpinner::show_if(true, &control, |spinner| {
            run(&mut self.engine, &control, &mut |lines| spinner.update(variant, lines))
        })
    }

    /// Prints the answer to a command that leaves the board as it is.
    pub fn reply(&mut self, text: &str) -> Result<NextStep> {
        self.console.print_line(text)?;
        Ok(NextStep::Prompt)
    }

    /// Shows the board, the opening's name, and what to do next if it is not a person's turn.
    pub fn show_position(&mut self) -> Result<()> {
        let game = self.record.game();
        self.console.show_board(game)?;
        if let Some(name) = openings::name_of(game) {
            self.console.print_line(&format!("Opening: {name}"))?;
        }
        if self.is_over() {
            if let Some((winner, reason)) = self.record.result_here().filter(|_| !game.is_over()) {
                let result = match winner {
                    Some(side) => format!("{} wins", game.variant().side_name(side)),
                    None => "a draw".to_owned(),
                };
                self.console.print_line(&format!("The game ended here: {result} ({}).", printable(reason)))?;
            }
            self.show_game_over_help()
        } else if !self.is_human_turn(game) {
            self.console.print_line("Type go to let the engine move, or make its move yourself.")
        } else {
            Ok(())
        }
    }

    pub fn show_game_over_help(&mut self) -> Result<()> {
        if let Some(next) = self.record.suggested_opponent().filter(|_| self.drill.is_none()) {
            let variant = self.record.variant();
            let command =
                if next.rating(variant) > self.engine.strength().rating(variant) { "harder" } else { "easier" };
            self.console
                .print_line(&format!("For the next game, try {}: type {command}.", self.describe_strength(next)))?;
        }
        let new = if self.drill.is_some() { "new for another endgame" } else { "new" };
        self.console.print_line(&format!("Type review, moves, goto N to go on from move N, {new}, or quit."))
    }
}
