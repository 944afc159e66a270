//! A person at the board: showing a game in colour and words, and reading what they type.

use std::cell::RefCell;
use std::io::{IsTerminal, Write};
use std::rc::Rc;

use anstyle::{Ansi256Color, Style};
use anyhow::Result;

use crate::engine::Game;
use crate::protocol::native::print::status;
use crate::rules::{Move, Side, SpanRole, Sweep};
use crate::support::lines::read_line;
use crate::support::text::{capitalised, counted};
use crate::tools::terminal::editor::Editor;
use crate::tools::terminal::typed::{self, Typed};

/// What a person asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Move(Move),
    /// One of the caller's commands.
    Command(&'static str),
    Leave,
}

/// A command's name, perhaps with an argument after it, and what it does.
pub type Command = (&'static str, &'static str);

const OWN_COMMANDS: [Command; 4] =
    [("board", "show the board again"), ("rules", "the rules in brief"), ("help", "this list"), ("quit", "leave")];

pub struct Console {
    /// Drops the colours where they are unwanted: in a pipe, or under `NO_COLOR`.
    screen: Box<dyn Write>,
    /// `None` when the input is not a terminal.
    editor: Option<Editor>,
    completions: Rc<RefCell<Vec<String>>>,
    /// What was typed after the last command's name.
    pub argument: String,
}

impl Console {
    pub fn on_stdout() -> Result<Self> {
        Self::new(Box::new(anstream::stdout()))
    }

    /// For when stdout is taken by results.
    pub fn on_stderr() -> Result<Self> {
        Self::new(Box::new(anstream::stderr()))
    }

    fn new(screen: Box<dyn Write>) -> Result<Self> {
        let completions = Rc::<RefCell<Vec<String>>>::default();
        let words = Rc::clone(&completions);
        let editor = std::io::stdin().is_terminal().then(|| Editor::new(Box::new(move |_| words.borrow().clone())));
        Ok(Self { screen, editor: editor.transpose()?, completions, argument: String::new() })
    }

    pub fn is_interactive(&self) -> bool {
        self.editor.is_some()
    }

    pub fn say(&mut self, text: &str) -> Result<()> {
        Ok(writeln!(self.screen, "{text}")?)
    }

    pub fn show_board(&mut self, game: &Game) -> Result<()> {
        let picture = game.diagram().painted(|role, text| {
            let style = style(role);
            format!("{style}{text}{style:#}")
        });
        self.say(&format!("\n{picture}\n\n{}", capitalised(&status(game))))
    }

    /// Says what the last move was, and what it did.
    pub fn announce(&mut self, game: &Game) -> Result<()> {
        let (Some(turn), variant) = (game.history().last(), game.variant()) else { return Ok(()) };
        let player = capitalised(variant.side_name(turn.side));
        if turn.mv == Move::PASS {
            return self.say(&format!("{player} has no move and passes."));
        }
        let effects = game.effects().into_iter().filter(|effect| !effect.places.is_empty());
        let effects: Vec<String> =
            effects.map(|effect| format!("{} {}", effect.name, variant.move_names(effect.places).join(" "))).collect();
        let mut before = game.clone();
        before.pop();
        let gain = game.score()[turn.side.index()].saturating_sub(before.score()[turn.side.index()]);
        let gain = if gain > 0 && !game.is_over() {
            format!(" (+{})", counted(gain.into(), variant.score_unit))
        } else {
            String::new()
        };
        let again = if game.mover() == turn.side && !game.is_over() { ", and moves again" } else { "" };
        self.say(&format!("{player} plays {}: {}{gain}{again}.", variant.move_name(turn.mv), effects.join("; ")))?;
        game.sweeps().into_iter().try_for_each(|Sweep { side, pits, seeds }| {
            let (player, pits) = (capitalised(variant.side_name(side)), variant.move_names(pits).join(" "));
            self.say(&format!("{player} takes the last {} from {pits}.", counted(seeds.into(), variant.score_unit)))
        })
    }

    /// Asks until the answer is a legal move, one of `commands`, or a wish to leave.
    pub fn ask(&mut self, prompt: &str, game: &Game, commands: &[Command]) -> Result<Wish> {
        let commands = [commands, &OWN_COMMANDS].concat();
        let moves = game.variant().move_names(game.legal());
        self.completions.replace(commands.iter().map(typed::name).map(str::to_owned).chain(moves.clone()).collect());
        while let Some(line) = self.read(prompt)? {
            match typed::understand(&line, game, &commands) {
                Ok(Typed::Nothing) => {}
                Ok(Typed::Move(mv)) => return Ok(Wish::Move(mv)),
                Ok(Typed::Command("quit", _)) => break,
                Ok(Typed::Command("board", _)) => self.show_board(game)?,
                Ok(Typed::Command("rules", _)) => self.say(&game.variant().rules_summary())?,
                Ok(Typed::Command("help", _)) => {
                    if !moves.is_empty() {
                        self.say(&format!("Type a move ({}; the board marks them with *), or:", moves.join(" ")))?;
                    }
                    commands.iter().try_for_each(|(name, help)| self.say(&format!("  {name:12} {help}")))?;
                }
                Ok(Typed::Command(name, argument)) => {
                    argument.clone_into(&mut self.argument);
                    return Ok(Wish::Command(name));
                }
                Err(advice) => self.say(&advice)?,
            }
        }
        Ok(Wish::Leave)
    }

    fn read(&mut self, prompt: &str) -> Result<Option<String>> {
        match &mut self.editor {
            Some(editor) => editor.read(prompt),
            None => Ok(read_line(&mut std::io::stdin().lock())?.map(|line| line.text)),
        }
    }
}

/// Colours from the fixed part of the palette, so that the board looks alike in every theme.
fn style(role: SpanRole) -> Style {
    let [green, light_green, yellow, black, white] = [28, 34, 226, 16, 231].map(Ansi256Color);
    let ink = |side: Side| [black, white][side.index()];
    match role {
        SpanRole::Label => Style::new(),
        SpanRole::Board => Ansi256Color(22).on(green),
        SpanRole::Legal => yellow.on(green).bold(),
        SpanRole::Piece(side) => ink(side).on(green).bold(),
        SpanRole::Changed(side) => ink(side).on(light_green).bold(),
    }
}
