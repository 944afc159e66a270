//! The openings of a match: distinct positions, `drawn` from a seed or read from a `file`.

mod drawn;
mod file;

use std::collections::HashSet;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::engine::{Game, Variant};
use crate::rules::Move;
use crate::support::text::quote;
use drawn::Drawing;

const LONGEST_DRAWN: usize = 200;

/// So many level openings are found before the first game, and the rest as their games come up.
const FOUND_AHEAD: usize = 50;

#[derive(Clone)]
pub enum Source {
    Drawn { plies: usize, is_balanced: bool },
    File(PathBuf),
}

impl FromStr for Source {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((kind @ ("random" | "balanced"), plies)) = text.split_once(':') else {
            return Ok(Self::File(text.into()));
        };
        let parsed = plies.parse().ok().filter(|&plies| plies <= LONGEST_DRAWN);
        let plies = parsed.with_context(|| format!("the plies must be 0 to {LONGEST_DRAWN}, not {}", quote(plies)))?;
        Ok(Self::Drawn { plies, is_balanced: kind == "balanced" })
    }
}

/// How to take openings from their source.
#[derive(Clone, Copy)]
pub struct Choice {
    pub variant: &'static Variant,
    pub seed: u64,
    pub shuffles: bool,
    /// Where to cut a file's games.
    pub plies: Option<usize>,
    /// Whether a file's variations are openings too.
    pub takes_variations: bool,
}

#[derive(Clone)]
struct Opening {
    /// `None` for the usual one.
    start: Option<Box<str>>,
    moves: Box<[Move]>,
}

impl Opening {
    fn of(game: &Game, start: Option<String>) -> Self {
        Self { start: start.map(Into::into), moves: game.history().iter().map(|turn| turn.mv).collect() }
    }
}

pub struct Openings {
    variant: &'static Variant,
    /// Gaps are left by recalling, and filled by drawing.
    lines: Vec<Option<Opening>>,
    /// How many of the lines come before the first gap.
    ready: usize,
    /// Those that were taken, and those that were turned down.
    positions: HashSet<u64>,
    /// `None` if no more are to be had.
    drawing: Option<Drawing>,
    /// The same for the same openings, wherever their file lies.
    pub identity: String,
    /// What was left out of a file, and why.
    pub notes: Vec<String>,
    /// The identity of a file's main lines alone.
    pub main_lines: Option<String>,
}

impl Openings {
    pub fn new(source: &Source, choice: &Choice) -> Result<Self> {
        let (lines, positions, drawing, identity, notes, main_lines) = Default::default();
        let mut openings =
            Self { variant: choice.variant, lines, ready: 0, positions, drawing, identity, notes, main_lines };
        match *source {
            Source::Drawn { plies, is_balanced } => {
                openings.identity = format!("{}:{plies}", if is_balanced { "balanced" } else { "random" });
                openings.drawing = Some(Drawing::new(choice, plies, is_balanced)?);
            }
            Source::File(ref path) => file::read(path, choice, &mut openings)?,
        }
        Ok(openings)
    }

    pub fn are_balanced(&self) -> bool {
        self.drawing.as_ref().is_some_and(Drawing::is_balanced)
    }

    /// Takes the opening of this number from the moves of a game that began with it.
    pub fn recall(&mut self, index: usize, moves: &[String]) {
        let Some(moves) = self.drawing.as_ref().and_then(|drawing| moves.get(..drawing.plies)) else { return };
        let mut game = Game::new(self.variant);
        if game.play_all(&moves.join(" ")).is_ok() && !game.is_over() {
            self.positions.insert(game.key());
            self.put(index, Opening::of(&game, None));
        }
    }

    fn put(&mut self, index: usize, opening: Opening) {
        self.lines.resize(self.lines.len().max(index + 1), None);
        self.lines[index] = Some(opening);
        self.ready += self.lines[self.ready..].iter().take_while(|line| line.is_some()).count();
    }

    fn draw_up_to(&mut self, count: usize) -> Result<()> {
        while self.ready < count
            && let Some(drawing) = &mut self.drawing
        {
            match drawing.next(&mut self.positions)? {
                Some(game) => self.put(self.ready, Opening::of(&game, None)),
                None => self.drawing = None,
            }
        }
        Ok(())
    }

    /// How many of the `wanted` openings there are, as far as can be told soon. Wanting more keeps the earlier ones.
    pub fn prepare(&mut self, wanted: usize) -> Result<usize> {
        self.draw_up_to(if self.are_balanced() { wanted.min(FOUND_AHEAD) } else { wanted })?;
        Ok(if self.drawing.is_some() { wanted } else { self.ready.min(wanted) })
    }

    /// `None` if the openings have run out.
    pub fn game(&mut self, index: usize) -> Result<Option<Game>> {
        self.draw_up_to(index + 1)?;
        self.lines.get(index).and_then(Option::as_ref).map(|opening| self.replay(opening)).transpose()
    }

    /// One of the first `count` that does not begin at the usual start.
    pub fn any_set_up(&self, count: usize) -> Result<Option<Game>> {
        let set_up = self.lines.iter().take(count).flatten().find(|opening| opening.start.is_some());
        set_up.map(|opening| self.replay(opening)).transpose()
    }

    fn replay(&self, opening: &Opening) -> Result<Game> {
        let mut game = begin(self.variant, opening.start.as_deref())?;
        opening.moves.iter().for_each(|&mv| game.push(mv));
        Ok(game)
    }
}

fn begin(variant: &'static Variant, start: Option<&str>) -> Result<Game> {
    start.map_or_else(|| Ok(Game::new(variant)), |start| Game::from_position(variant, start))
}
