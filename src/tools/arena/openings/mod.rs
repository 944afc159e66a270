//! The openings of a match: distinct positions that are generated from a seed or read from a file.

mod file;
mod random;

use std::collections::HashSet;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result};

use crate::engine::{Game, Variant};
use crate::rules::Move;
use crate::support::text::quote;
use random::OpeningGenerator;

const MAX_RANDOM_PLIES: usize = 200;

/// Each balanced opening costs searches, so only this many are found before the first game, and the rest on demand.
const BALANCED_IN_ADVANCE: usize = 50;

/// The value of `--openings`.
#[derive(Clone)]
pub enum OpeningSource {
    Random { plies: usize, is_balanced: bool },
    File(PathBuf),
}

impl FromStr for OpeningSource {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((kind @ ("random" | "balanced"), plies)) = text.split_once(':') else {
            return Ok(Self::File(text.into()));
        };
        let parsed = plies.parse().ok().filter(|&plies| plies <= MAX_RANDOM_PLIES);
        let plies =
            parsed.with_context(|| format!("the plies must be 0 to {MAX_RANDOM_PLIES}, not {}", quote(plies)))?;
        Ok(Self::Random { plies, is_balanced: kind == "balanced" })
    }
}

#[derive(Clone, Copy)]
pub struct OpeningOptions {
    pub variant: &'static Variant,
    pub seed: u64,
    pub shuffle: bool,
    /// A file's games are cut off after this many plies.
    pub max_plies: Option<usize>,
    /// Whether the variations in a file are openings too.
    pub include_variations: bool,
    /// Whether to begin again with the first opening when they run out.
    pub repeat: bool,
}

#[derive(Clone)]
struct Opening {
    /// `None` for the variant's standard start position.
    start: Option<Box<str>>,
    moves: Box<[Move]>,
}

impl Opening {
    fn new(game: &Game, start: Option<String>) -> Self {
        Self { start: start.map(Into::into), moves: game.history().iter().map(|played| played.mv).collect() }
    }
}

pub struct Openings {
    variant: &'static Variant,
    /// The openings by number. `restore` can leave gaps, which the generator fills later.
    lines: Vec<Option<Opening>>,
    /// The number of openings before the first gap.
    ready: usize,
    /// The keys of all positions so far, both accepted and rejected.
    seen_positions: HashSet<u64>,
    /// `None` for openings from a file, and once the generator is exhausted.
    generator: Option<OpeningGenerator>,
    pub repeats: bool,
    /// Identifies the openings in `match.json`. For a file it depends on the contents, and not on the path.
    pub identity: String,
    /// The identity that a file would have without its variations, if that differs. Only `migration` needs it.
    pub main_lines_identity: Option<String>,
    /// Messages for the user about what was skipped in a file.
    pub notes: Vec<String>,
}

impl Openings {
    pub fn new(source: &OpeningSource, options: &OpeningOptions) -> Result<Self> {
        let mut openings = Self {
            variant: options.variant,
            lines: Vec::new(),
            ready: 0,
            seen_positions: HashSet::new(),
            generator: None,
            // With no plies there is only the start position, so the user must mean to repeat it.
            repeats: options.repeat || matches!(source, OpeningSource::Random { plies: 0, .. }),
            identity: String::new(),
            main_lines_identity: None,
            notes: Vec::new(),
        };
        match *source {
            OpeningSource::Random { plies, is_balanced } => {
                openings.identity = format!("{}:{plies}", if is_balanced { "balanced" } else { "random" });
                openings.generator = Some(OpeningGenerator::new(options.variant, options.seed, plies, is_balanced)?);
            }
            OpeningSource::File(ref path) => file::read(path, options, &mut openings)?,
        }
        Ok(openings)
    }

    pub fn are_balanced(&self) -> bool {
        self.generator.as_ref().is_some_and(OpeningGenerator::is_balanced)
    }

    /// Recovers a generated opening from the moves of a stored game that began with it.
    pub fn restore(&mut self, index: usize, moves: &[String]) {
        let Some(generator) = &self.generator else { return };
        let Some(moves) = moves.get(..generator.plies) else { return };
        let mut game = Game::new(self.variant);
        if game.play_all(&moves.join(" ")).is_ok() && !game.is_over() {
            self.seen_positions.insert(game.key());
            self.set(index, Opening::new(&game, None));
        }
    }

    fn set(&mut self, index: usize, opening: Opening) {
        if index >= self.lines.len() {
            self.lines.resize(index + 1, None);
        }
        self.lines[index] = Some(opening);
        self.ready += self.lines[self.ready..].iter().take_while(|line| line.is_some()).count();
    }

    fn generate_up_to(&mut self, count: usize) -> Result<()> {
        while self.ready < count
            && let Some(generator) = &mut self.generator
        {
            match generator.next(&mut self.seen_positions)? {
                Some(game) => self.set(self.ready, Opening::new(&game, None)),
                None => self.generator = None,
            }
        }
        Ok(())
    }

    /// Returns how many of the `wanted` openings are available. Balanced openings can still run out later.
    ///
    /// Asking for more openings never changes the earlier ones, so a match can be extended.
    pub fn prepare(&mut self, wanted: usize) -> Result<usize> {
        self.generate_up_to(if self.are_balanced() { wanted.min(BALANCED_IN_ADVANCE) } else { wanted })?;
        let has_enough = self.generator.is_some() || (self.repeats && self.ready > 0);
        Ok(if has_enough { wanted } else { self.ready.min(wanted) })
    }

    /// A game with the moves of opening `index`, or `None` if the openings have run out.
    pub fn game(&mut self, index: usize) -> Result<Option<Game>> {
        self.generate_up_to(index + 1)?;
        let index = if self.repeats { index % self.ready.max(1) } else { index };
        let Some(Some(opening)) = self.lines.get(index) else { return Ok(None) };
        Ok(Some(self.replay(opening)?))
    }

    /// One of the first `count` openings that starts from a set-up position, if there is any.
    pub fn find_custom_start(&self, count: usize) -> Result<Option<Game>> {
        let found = self.lines.iter().take(count).flatten().find(|opening| opening.start.is_some());
        found.map(|opening| self.replay(opening)).transpose()
    }

    fn replay(&self, opening: &Opening) -> Result<Game> {
        let mut game = new_game(self.variant, opening.start.as_deref())?;
        for &mv in &opening.moves {
            game.push(mv);
        }
        Ok(game)
    }
}

fn new_game(variant: &'static Variant, start: Option<&str>) -> Result<Game> {
    match start {
        Some(start) => Game::from_position(variant, start),
        None => Ok(Game::new(variant)),
    }
}
