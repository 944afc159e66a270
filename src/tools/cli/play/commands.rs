//! The main loop of `sowflip play`, and the commands that steer the game.

use std::io;
use std::path::Path;

use anyhow::{Result, ensure};

use super::session::{NextStep, PlaySession};
use crate::record::Extent;
use crate::rules::{Move, Side};
use crate::support::text::capitalised;
use crate::tools::files::games::{self, FORCE_SAVE_HINT};
use crate::tools::files::{Force, OutputPath, display_path};
use crate::tools::terminal::console::{CommandHelp, UserInput};

const COMMANDS: [CommandHelp; 12] = [
    ("hint", "suggest a move"),
    ("values", "show what every move is worth, and how often people play it"),
    ("go", "let the engine make this move"),
    ("undo [N]", "take back your last move, or N of them"),
    ("redo [N]", "play again what you took back"),
    ("moves", "list the moves, with their numbers"),
    ("goto N", "go to the position after move N, to look or to go on from there"),
    ("review", "show where the game was won and lost"),
    ("resign", "give up"),
    ("new", "start again"),
    ("practice [N]", "practise an endgame with N empty squares or seeds; practice off returns to whole games"),
    ("save FILE", "save the game; sowflip play --resume FILE goes on with it"),
];

/// These are offered only in a game against the engine.
const OPPONENT_COMMANDS: [CommandHelp; 5] = [
    ("swap", "change sides with the engine"),
    ("level [N]", "set the engine's level, from 1 to 10"),
    ("rating [N]", "let the engine play like a person of that rating, from 0 for random moves"),
    ("easier", "make the engine weaker"),
    ("harder", "make the engine stronger"),
];

/// These replace all others while puzzles or a repertoire are drilled.
const DRILL_COMMANDS: [CommandHelp; 6] = [
    ("hint", "show the move; the position will come back"),
    ("go", "play that move for you"),
    ("new", "skip this position for now, or begin another round"),
    ("values", "show what every move is worth"),
    ("moves", "list the moves, with their numbers"),
    ("save FILE", "save the line up to here"),
];

impl PlaySession<'_> {
    /// Plays until the person quits or the input ends.
    pub fn run(&mut self) -> Result<()> {
        let mut next_step = NextStep::ContinueGame;
        loop {
            match next_step {
                NextStep::Prompt => {}
                NextStep::ShowBoard => self.show_position()?,
                NextStep::ContinueGame => {
                    self.make_automatic_moves()?;
                    self.show_position()?;
                }
            }
            let result = match self.prompt()? {
                UserInput::Quit => return Ok(()),
                UserInput::Move(mv) => self.play_typed_move(mv),
                UserInput::Command(name) => self.execute(name, &self.console.argument.clone()),
            };
            next_step = match result {
                Ok(next_step) => next_step,
                Err(error) if error.is::<io::Error>() => return Err(error),
                // Any other error is a refused command, which has changed nothing.
                Err(error) => self.reply(&format!("{}.", capitalised(&format!("{error:#}"))))?,
            };
        }
    }

    /// Plays the engine's moves and forced passes, until a person has a choice.
    fn make_automatic_moves(&mut self) -> Result<()> {
        while self.record.is_live() && !self.is_human_turn(self.record.game()) {
            self.make_engine_move()?;
        }
        Ok(())
    }

    fn prompt(&mut self) -> Result<UserInput> {
        let commands = match self.engine_side() {
            _ if self.has_drill_from_files() => DRILL_COMMANDS.to_vec(),
            Some(_) => [&COMMANDS[..], &OPPONENT_COMMANDS].concat(),
            None => COMMANDS.to_vec(),
        };
        let mover = self.record.variant().side_name(self.record.game().mover());
        let prompt = format!("{}> ", if self.is_over() { "game over" } else { mover });
        self.console.ask(&prompt, self.record.game(), &commands)
    }

    fn play_typed_move(&mut self, mv: Move) -> Result<NextStep> {
        self.ensure_playable()?;
        if self.is_drill_asking() {
            return self.answer_in_drill(mv);
        }
        self.record.resume_play();
        self.make_move(mv)?;
        Ok(NextStep::ContinueGame)
    }

    fn is_drill_asking(&self) -> bool {
        self.drill.is_some() && self.is_human_turn(self.record.game())
    }

    fn execute(&mut self, command: &str, argument: &str) -> Result<NextStep> {
        match command {
            "hint" => self.hint(),
            "values" => self.values(),
            "review" => self.review(),
            "undo" => self.undo(argument),
            "redo" => self.redo(argument),
            "goto" => self.goto(argument),
            "moves" => self.list_moves(),
            "practice" => self.practice(argument),
            "new" => self.new_game(),
            "go" => self.go(),
            "resign" => self.resign(),
            "save" => self.save(argument),
            "swap" => self.swap_sides(),
            "level" | "rating" | "easier" | "harder" => self.change_strength(command, argument),
            _ => unreachable!("the console gives only the commands that it was offered"),
        }
    }

    fn new_game(&mut self) -> Result<NextStep> {
        if self.drill.is_some() {
            self.skip_exercise()?;
        } else {
            self.start_new_game()?;
        }
        Ok(NextStep::ContinueGame)
    }

    fn go(&mut self) -> Result<NextStep> {
        self.ensure_playable()?;
        if self.is_drill_asking() {
            return self.give_up_in_drill();
        }
        self.record.resume_play();
        self.make_engine_move()?;
        Ok(NextStep::ContinueGame)
    }

    fn resign(&mut self) -> Result<NextStep> {
        ensure!(!self.is_over(), "the game is over already");
        self.record.resume_play();
        let loser = self.record.resign()?;
        self.update_autosave()?;
        let [loser, winner] = [loser, loser.opponent()].map(|side| self.record.variant().side_name(side));
        self.console.print_line(&format!("{} resigns; {winner} wins.", capitalised(loser)))?;
        self.show_game_over_help()?;
        Ok(NextStep::Prompt)
    }

    fn swap_sides(&mut self) -> Result<NextStep> {
        self.assign_sides(self.engine_side().map(Side::opponent));
        // If the engine is now to move, it plays from the position on the board, even if that is an earlier one.
        if !self.is_over() && !self.is_human_turn(self.record.game()) {
            self.record.resume_play();
        }
        self.console.print_line(&self.describe_players())?;
        Ok(NextStep::ContinueGame)
    }

    fn change_strength(&mut self, command: &str, argument: &str) -> Result<NextStep> {
        ensure!(self.drill.is_none(), "in an endgame practice the engine plays perfectly");
        let (strength, variant) = (self.engine.strength(), self.record.variant());
        match command {
            "easier" => self.engine.set_strength(strength.easier(variant).unwrap_or(strength)),
            "harder" => self.engine.set_strength(strength.harder(variant).unwrap_or(strength)),
            _ if argument.is_empty() => {}
            option => self.engine.set_option(option, argument)?,
        }
        self.assign_sides(self.engine_side());
        self.reply(&format!("The engine plays at {}.", self.describe_strength(self.engine.strength())))
    }

    fn save(&mut self, argument: &str) -> Result<NextStep> {
        let (output, extent) = parse_save_argument(argument);
        let path = display_path(output.path);
        let text = match self.save_to(output, extent) {
            Ok(left_out) if left_out.is_empty() => format!("Saved in {path}."),
            Ok(left_out) => format!("Saved in {path}. Left out: {}.", left_out.join(", ")),
            Err(error) => format!("Not saved: {error:#}."),
        };
        self.reply(&text)
    }

    /// Saves the game, and lists what the format had to leave out.
    fn save_to(&mut self, output: OutputPath, extent: Extent) -> Result<Vec<String>> {
        ensure!(output.path != "", "name a file, as in save game.jsonl");
        let left_out = games::save(&mut self.record, output, extent)?;
        let autosave_path = self.autosave.iter().map(|autosave| autosave.path.as_path());
        games::forget_other_files(&mut self.record, autosave_path.chain([output.path]));
        Ok(left_out)
    }
}

/// Parses `FILE [tree] [force]`. The keywords are taken from the end, because the file's name may have spaces.
fn parse_save_argument(mut argument: &str) -> (OutputPath<'_>, Extent) {
    let mut extent = Extent::Line;
    let mut is_forced = false;
    while let Some((rest, last_word)) = argument.rsplit_once(char::is_whitespace) {
        match last_word.to_ascii_lowercase().as_str() {
            "tree" if extent == Extent::Line => extent = Extent::Tree,
            "force" if !is_forced => is_forced = true,
            _ => break,
        }
        argument = rest.trim_end();
    }
    let path = Path::new(argument.trim_matches('"'));
    (OutputPath { path, force: Force::new(FORCE_SAVE_HINT, is_forced) }, extent)
}
