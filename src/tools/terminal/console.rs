//! Playing a game in the terminal: drawing the board in colour, describing moves, and asking for input.

use std::cell::RefCell;
use std::io::{IsTerminal, Write};
use std::rc::Rc;

use anstyle::{Ansi256Color, Style};
use anyhow::Result;

use crate::engine::Game;
use crate::protocol::native::print::status;
use crate::rules::{Move, Side, SpanRole, Sweep};
use crate::support::lines::read_line;
use crate::support::text::{capitalised, pluralise};
use crate::tools::terminal::editor::Editor;
use crate::tools::terminal::input::{self, ParsedLine};

pub use super::input::CommandHelp;

/// A person's answer at the prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UserInput {
    Move(Move),
    /// The name of one of the caller's commands. Its argument is in [`Console::argument`].
    Command(&'static str),
    /// The command `quit`, or the end of input.
    Quit,
}

/// The commands that the console handles itself.
const BUILT_IN_COMMANDS: [CommandHelp; 4] =
    [("board", "show the board again"), ("rules", "the rules in brief"), ("help", "this list"), ("quit", "leave")];

pub struct Console {
    /// An `anstream` stream, which strips colours in a pipe or under `NO_COLOR`.
    output: Box<dyn Write>,
    /// `None` when the input is not a terminal.
    editor: Option<Editor>,
    /// The words that Tab completes at the current prompt. The editor holds the other reference.
    completions: Rc<RefCell<Vec<String>>>,
    /// What was typed after the last command's name.
    pub argument: String,
}

impl Console {
    pub fn on_stdout() -> Result<Self> {
        Self::new(Box::new(anstream::stdout()))
    }

    /// For a command whose results go to stdout.
    pub fn on_stderr() -> Result<Self> {
        Self::new(Box::new(anstream::stderr()))
    }

    fn new(output: Box<dyn Write>) -> Result<Self> {
        let completions = Rc::<RefCell<Vec<String>>>::default();
        let editor = if std::io::stdin().is_terminal() {
            let completions = Rc::clone(&completions);
            Some(Editor::new(Box::new(move |_| completions.borrow().clone()))?)
        } else {
            None
        };
        Ok(Self { output, editor, completions, argument: String::new() })
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    pub fn print_line(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.output, "{text}")?)
    }

    pub fn show_board(&mut self, game: &Game) -> Result<()> {
        let diagram = game.diagram().painted(|role, text| {
            let style = style_of(role);
            format!("{style}{text}{style:#}")
        });
        self.print_line(&format!("\n{diagram}\n\n{}", capitalised(&status(game))))
    }

    /// Describes the last move and its effects, such as flips or captures.
    pub fn describe_last_move(&mut self, game: &Game) -> Result<()> {
        let Some(last) = game.history().last() else { return Ok(()) };
        let variant = game.variant();
        let player = capitalised(variant.side_name(last.side));
        if last.mv == Move::PASS {
            return self.print_line(&format!("{player} has no move and passes."));
        }
        let effects: Vec<String> = game
            .effects()
            .into_iter()
            .filter(|effect| !effect.places.is_empty())
            .map(|effect| format!("{} {}", effect.name, variant.move_names(effect.places).join(" ")))
            .collect();
        let mut text = format!("{player} plays {}: {}", variant.move_name(last.mv), effects.join("; "));
        if !game.is_over() {
            let mut before = game.clone();
            before.pop();
            let gain = game.score()[last.side.index()].saturating_sub(before.score()[last.side.index()]);
            if gain > 0 {
                text += &format!(" (+{})", pluralise(gain.into(), variant.score_unit));
            }
            if game.mover() == last.side {
                text += ", and moves again";
            }
        }
        self.print_line(&format!("{text}."))?;

        for Sweep { side, pits, seeds } in game.sweeps() {
            let player = capitalised(variant.side_name(side));
            let seeds = pluralise(seeds.into(), variant.score_unit);
            self.print_line(&format!("{player} takes the last {seeds} from {}.", variant.move_names(pits).join(" ")))?;
        }
        Ok(())
    }

    /// Prompts until the person types a legal move or one of `commands`, or quits.
    pub fn ask(&mut self, prompt: &str, game: &Game, commands: &[CommandHelp]) -> Result<UserInput> {
        let commands = [commands, &BUILT_IN_COMMANDS].concat();
        let legal_moves = game.variant().move_names(game.legal());
        let command_names = commands.iter().map(|command| input::command_name(command).to_owned());
        self.completions.replace(command_names.chain(legal_moves.clone()).collect());
        while let Some(line) = self.read(prompt)? {
            match input::parse_line(&line, game, &commands) {
                Ok(ParsedLine::Empty) => {}
                Ok(ParsedLine::Move(mv)) => return Ok(UserInput::Move(mv)),
                Ok(ParsedLine::Command("quit", _)) => break,
                Ok(ParsedLine::Command("board", _)) => self.show_board(game)?,
                Ok(ParsedLine::Command("rules", _)) => self.print_line(&game.variant().rules_summary())?,
                Ok(ParsedLine::Command("help", _)) => self.show_help(&legal_moves, &commands)?,
                Ok(ParsedLine::Command(name, argument)) => {
                    self.argument = argument.to_owned();
                    return Ok(UserInput::Command(name));
                }
                Err(advice) => self.print_line(&advice)?,
            }
        }
        Ok(UserInput::Quit)
    }

    fn show_help(&mut self, legal_moves: &[String], commands: &[CommandHelp]) -> Result<()> {
        if !legal_moves.is_empty() {
            self.print_line(&format!("Type a move ({}; the board marks them with *), or:", legal_moves.join(" ")))?;
        }
        for (usage, description) in commands {
            self.print_line(&format!("  {usage:12} {description}"))?;
        }
        Ok(())
    }

    /// The next line, or `None` at the end of input.
    fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        match &mut self.editor {
            Some(editor) => editor.read(prompt),
            None => Ok(read_line(&mut std::io::stdin().lock())?.map(|line| line.text)),
        }
    }
}

/// Colours from the fixed part of the palette, so that the board looks alike in every theme.
fn style_of(role: SpanRole) -> Style {
    let [green, light_green, yellow, black, white] = [28, 34, 226, 16, 231].map(Ansi256Color);
    let piece_colour = |side: Side| [black, white][side.index()];
    match role {
        SpanRole::Label => Style::new(),
        SpanRole::Board => Ansi256Color(22).on(green),
        SpanRole::Legal => yellow.on(green).bold(),
        SpanRole::Piece(side) => piece_colour(side).on(green).bold(),
        SpanRole::Changed(side) => piece_colour(side).on(light_green).bold(),
    }
}
