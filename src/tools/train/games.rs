//! Files of self-play games: every move, with what the search thought of the position before it.
//!
//! The first line names the format and the variant. Then a ply is four bytes: the move, its
//! [`Kind`], and the value as a little-endian `i16`. A game begins at the start position and runs
//! until it is over or [`LONGEST_GAME`] plies long. The file ends with the CRC-32 of its plies.

use std::path::{Path as FilePath, PathBuf};

use anyhow::{Context, Result, ensure};

use super::store::{replace, shown};
use crate::rules::{GamePath, Move, Rules};

const HEADER: &str = "sowflip self-play 2 ";

/// The first format had neither the variant nor the checksum.
const FIRST_HEADER: &[u8] = b"sowflip self-play 1\n";

/// An Oware ending can wander for long, and teaches little meanwhile.
pub const LONGEST_GAME: usize = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The move is the one that the search chose.
    Searched,
    /// The move is random, so what followed says nothing about the value.
    Explored,
    /// The value is proven.
    Solved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub mv: Move,
    pub kind: Kind,
    /// For the mover, in hundredths.
    pub value: i16,
}

pub type Game = Vec<Ply>;

impl Ply {
    pub fn encode(&self) -> [u8; 4] {
        let [low, high] = self.value.to_le_bytes();
        [self.mv.0, self.kind as u8, low, high]
    }

    fn decode(&[mv, kind, low, high]: &[u8; 4]) -> Option<Self> {
        let kind = *[Kind::Searched, Kind::Explored, Kind::Solved].get(usize::from(kind))?;
        Some(Self { mv: Move(mv), kind, value: i16::from_le_bytes([low, high]) })
    }
}

pub fn write(path: &FilePath, variant: &str, games: &[Game]) -> Result<()> {
    replace(path, &encode(variant, games))
}

pub fn encode(variant: &str, games: &[Game]) -> Vec<u8> {
    let plies: Vec<u8> = games.iter().flatten().flat_map(Ply::encode).collect();
    [format!("{HEADER}{variant}\n").as_bytes(), &plies, &crc32fast::hash(&plies).to_le_bytes()].concat()
}

/// The games of each finished file in the folders, in the order of their names.
pub fn read_folders<G: Rules>(folders: &[PathBuf], variant: &str) -> Result<Vec<Vec<Game>>> {
    let mut batches = Vec::new();
    for folder in folders {
        for file in files_in(folder).with_context(|| shown(folder))? {
            let read = || decode::<G>(&std::fs::read(&file)?, variant);
            batches.push(read().with_context(|| shown(&file))?);
        }
    }
    Ok(batches)
}

fn files_in(folder: &FilePath) -> Result<Vec<PathBuf>> {
    let mut files = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "games"));
    files.sort();
    ensure!(!files.is_empty(), "the folder holds no games");
    Ok(files)
}

/// Replays every game, both to check it and to find where the next begins.
pub fn decode<G: Rules>(file: &[u8], variant: &str) -> Result<Vec<Game>> {
    let (plies, excess) = unwrap(file, variant)?.as_chunks();
    ensure!(excess.is_empty() && !plies.is_empty(), "the file is cut short");
    let (mut plies, mut games) = (plies.iter(), Vec::new());
    while plies.len() > 0 {
        let (mut path, mut game) = (GamePath::new(G::start()), Game::new());
        while !path.legal().is_empty() && game.len() < LONGEST_GAME {
            let ply = plies.next().and_then(Ply::decode).filter(|ply| path.legal().any(|mv| mv == ply.mv));
            let ply = ply.with_context(|| format!("game {} is damaged, or of another variant", games.len() + 1))?;
            path.play(ply.mv);
            game.push(ply);
        }
        games.push(game);
    }
    Ok(games)
}

/// What lies between the header and the checksum.
fn unwrap<'a>(file: &'a [u8], variant: &str) -> Result<&'a [u8]> {
    if let Some(plies) = file.strip_prefix(FIRST_HEADER) {
        return Ok(plies);
    }
    let rest = file.strip_prefix(HEADER.as_bytes()).context("not a file of self-play games")?;
    let rest = rest.strip_prefix(format!("{variant}\n").as_bytes());
    let rest = rest.with_context(|| format!("these are not games of {variant}"))?;
    let (plies, checksum) = rest.split_last_chunk().context("the file is cut short")?;
    ensure!(crc32fast::hash(plies) == u32::from_le_bytes(*checksum), "the file is damaged or cut short");
    Ok(plies)
}
