//! The openings of a match: distinct positions, from a seed or from a file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use crate::engine::{Game, Variant};
use crate::game::Move;
use crate::random::Random;
use crate::record::text::TextFile;
use crate::record::transcript::{self, Entry};
use crate::text::quote;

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
        let (mut file, mut openings, mut digest, mut repeats) =
            (TextFile::open(path)?, Self::default(), Sha256::new(), 0);
        while let Some(line) = file.next_line()? {
            match transcript::parse_line(&line, variant).with_context(|| file.place())? {
                Entry::Nothing => {}
                Entry::Prose if openings.count() == 0 && openings.notes.len() < 5 => {
                    openings.notes.push(format!("{}: skipped, as it is not an opening", file.place()));
                }
                Entry::Prose => bail!("{}: {} is not an opening of {}", file.place(), quote(&line), variant.name),
                Entry::Game(game) => {
                    ensure!(!game.is_over(), "{}: the game is over, so this is no opening", file.place());
                    repeats += usize::from(!openings.add_if_new(&game));
                    digest.update(game.move_names().join(" ") + "\n");
                }
            }
        }
        ensure!(openings.count() > 0, "{} holds no openings of {}", file.name, variant.name);
        if repeats > 0 {
            openings
                .notes
                .push(format!("{}: skipped {repeats} that lead to the same position as an earlier one", file.name));
        }
        openings.identity = format!("file:{}", crate::text::hex(&digest.finalize()));
        Ok(openings)
    }
}
