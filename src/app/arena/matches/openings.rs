//! The openings of a match: distinct positions, from a seed or from a file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::engine::{Game, Variant};
use crate::game::Move;
use crate::record::{Assumed, Entry, Reader, Record};
use crate::support::random::Random;
use crate::support::text::quote;

/// After this many draws in a row that give nothing new, there is taken to be nothing more.
const FRUITLESS_DRAWS: usize = 100_000;
const LONGEST_RANDOM: usize = 200;

#[derive(Clone)]
pub enum Source {
    Random { plies: usize },
    File(PathBuf),
}

impl FromStr for Source {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some(plies) = text.strip_prefix("random:") else { return Ok(Self::File(text.into())) };
        let parsed = plies.parse().ok().filter(|&plies| plies <= LONGEST_RANDOM);
        Ok(Self::Random {
            plies: parsed.with_context(|| format!("the plies must be 0 to {LONGEST_RANDOM}, not {}", quote(plies)))?,
        })
    }
}

#[derive(Default)]
pub struct Openings {
    lines: Vec<Box<[Move]>>,
    positions: HashSet<u64>,
    /// The same for the same openings, wherever their file lies.
    pub identity: String,
    /// What was left out of a file, and why.
    pub notes: Vec<String>,
}

impl Openings {
    /// Up to `wanted` random openings, or all of a file's. Wanting more keeps the earlier ones.
    pub fn load(source: &Source, variant: &'static Variant, seed: u64, wanted: usize) -> Result<Self> {
        match *source {
            Source::Random { plies } => Ok(Self::random(variant, plies, seed, wanted)),
            Source::File(ref path) => Self::read(path, variant),
        }
    }

    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub fn game(&self, index: usize, variant: &'static Variant) -> Game {
        let mut game = Game::new(variant);
        self.lines[index].iter().for_each(|&mv| game.push(mv));
        game
    }

    fn add_if_new(&mut self, game: &Game) -> bool {
        let is_new = self.positions.insert(game.key());
        if is_new {
            self.lines.push(game.turns().iter().map(|turn| turn.mv).collect());
        }
        is_new
    }

    fn random(variant: &'static Variant, plies: usize, seed: u64, wanted: usize) -> Self {
        let mut openings = Self { identity: format!("random:{plies}"), ..Self::default() };
        let (mut random, mut fruitless) = (Random::new(seed, u64::MAX), 0);
        while openings.count() < wanted && fruitless < FRUITLESS_DRAWS {
            let is_new = Game::random(variant, plies, &mut random).is_some_and(|game| openings.add_if_new(&game));
            fruitless = if is_new { 0 } else { fruitless + 1 };
        }
        openings
    }

    fn read(path: &Path, variant: &'static Variant) -> Result<Self> {
        let mut file = Reader::open(path, "opening", Assumed::Preferred(variant))?;
        let (mut openings, mut digest, mut repeats) = (Self::default(), Sha256::new(), 0);
        while let Some(entry) = file.next() {
            match entry {
                Entry::Note(text) => openings.notes.push(text),
                Entry::Bad(error) => return Err(error),
                Entry::Game(record) => {
                    let game = as_opening(&record, variant).with_context(|| file.place())?;
                    repeats += usize::from(!openings.add_if_new(&game));
                    digest.update(game.move_names().join(" ") + "\n");
                }
            }
        }
        ensure!(openings.count() > 0, "{} holds no openings", file.name);
        if repeats > 0 {
            openings
                .notes
                .push(format!("{}: skipped {repeats} that lead to the same position as an earlier one", file.name));
        }
        openings.identity = format!("file:{}", crate::support::text::hex(&digest.finalize()));
        Ok(openings)
    }
}

/// Rules that share a board share their openings.
fn as_opening(record: &Record, variant: &'static Variant) -> Result<Game> {
    let (found, mut game) = (record.game.variant(), Game::new(variant));
    let is_same_board = (found.game, found.board_size) == (variant.game, variant.board_size);
    ensure!(is_same_board, "this is an opening of {}, not {}", found.name, variant.name);
    ensure!(record.special_start().is_none(), "an opening must be moves from the usual start, as GTP can set no other");
    game.play_all(&record.game.move_names().join(" "))?;
    ensure!(!game.is_over(), "the game is over, so this is no opening");
    Ok(game)
}
