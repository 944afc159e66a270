//! A person at the board: showing a game in colour and words, and reading what they type.

use std::cell::RefCell;
use std::io::{IsTerminal, Write};
use std::rc::Rc;

use anstyle::{Ansi256Color, Style};
use anyhow::Result;

use crate::app::terminal::editor::Editor;
use crate::engine::Game;
use crate::game::{Move, Role, Side};
use crate::protocol::native::print::status;
use crate::support::lines::read_line;
use crate::support::text::{capitalised, counted, nearest, quote};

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
        let (Some(turn), variant) = (game.turns().last(), game.variant()) else { return Ok(()) };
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
            format!(" (+{})", counted(gain.into(), variant.counter))
        } else {
            String::new()
        };
        let again = if game.mover() == turn.side && !game.is_over() { ", and moves again" } else { "" };
        self.say(&format!("{player} plays {}: {}{gain}{again}.", variant.move_name(turn.mv), effects.join("; ")))
    }

    /// Asks until the answer is a legal move, one of `commands`, or a wish to leave.
    pub fn ask(&mut self, prompt: &str, game: &Game, commands: &[Command]) -> Result<Wish> {
        let all_commands = || commands.iter().chain(&OWN_COMMANDS);
        let name = |command: &Command| command.0.split(' ').next().unwrap_or_default();
        let moves = game.variant().move_names(game.legal());
        self.completions.replace(all_commands().map(name).map(str::to_owned).chain(moves.clone()).collect());
        while let Some(line) = self.read(prompt)? {
            let text = line.trim();
            let (word, argument) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            self.argument = argument.trim().to_owned();
            let takes_it = |command: &&Command| argument.is_empty() || command.0.contains(' ');
            match all_commands().filter(takes_it).map(name).find(|name| name.eq_ignore_ascii_case(word)) {
                None if text.is_empty() => {}
                Some("quit") => break,
                Some("board") => self.show_board(game)?,
                Some("rules") => self.say(&game.variant().rules())?,
                Some("help") => {
                    self.say(&format!("Type a move ({}; the board marks them with *), or:", moves.join(" ")))?;
                    all_commands().try_for_each(|(name, help)| self.say(&format!("  {name:9} {help}")))?;
                }
                Some(name) => return Ok(Wish::Command(name)),
                None => match (parse_any_case(game, text), nearest(text, all_commands().map(name))) {
                    (Ok(mv), _) => return Ok(Wish::Move(mv)),
                    (_, Some(name)) if !game.variant().is_move(text) => {
                        self.say(&format!("{}? Did you mean '{name}'?", quote(text)))?
                    }
                    (Err(error), _) => {
                        self.say(&format!("{}. Type help for help.", capitalised(&format!("{error:#}"))))?
                    }
                },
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

/// At the board nobody can mean the opponent's pit, so the letter's case does not matter.
fn parse_any_case(game: &Game, text: &str) -> Result<Move> {
    let in_own_case = if game.mover() == Side::First { text.to_ascii_uppercase() } else { text.to_ascii_lowercase() };
    game.parse_legal(if game.variant().is_move(text) && text.len() == 1 { &in_own_case } else { text })
}

/// Colours from the fixed part of the palette, so that the board looks alike in every theme.
fn style(role: Role) -> Style {
    let [green, light_green, yellow, black, white] = [28, 34, 226, 16, 231].map(Ansi256Color);
    let ink = |side: Side| [black, white][side.index()];
    match role {
        Role::Label => Style::new(),
        Role::Board => Ansi256Color(22).on(green),
        Role::Legal => yellow.on(green).bold(),
        Role::Piece(side) => ink(side).on(green).bold(),
        Role::Changed(side) => ink(side).on(light_green).bold(),
    }
}
