//! The file format of self-play games: every move, with the search's value of the position before it.
//!
//! The first line names the format and the variant. Each ply is then four bytes: the move, its [`PlyKind`], and the
//! value as a little-endian `i16`. A game begins at the start position, and runs until it is over or has
//! [`MAX_GAME_PLIES`] plies. The file ends with the CRC-32 of its plies.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::store::{display_path, replace};
use crate::rules::{GamePath, Move, Rules};

const HEADER: &str = "sowflip self-play 2 ";

/// An Oware endgame can go on for very long, and adds little to learn from.
pub const MAX_GAME_PLIES: usize = 180;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlyKind {
    /// The move is the one that the search chose.
    Searched,
    /// The move is random, so what followed says nothing about the value.
    Random,
    /// The value is proven.
    Solved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub mv: Move,
    pub kind: PlyKind,
    /// The search's value for the mover, in hundredths of a disc or seed.
    pub value: i16,
}

pub type Game = Vec<Ply>;

impl Ply {
    pub fn encode(&self) -> [u8; 4] {
        let [low, high] = self.value.to_le_bytes();
        [self.mv.0, self.kind as u8, low, high]
    }

    fn decode(&[mv, kind, low, high]: &[u8; 4]) -> Option<Self> {
        let kind = *[PlyKind::Searched, PlyKind::Random, PlyKind::Solved].get(usize::from(kind))?;
        Some(Self { mv: Move(mv), kind, value: i16::from_le_bytes([low, high]) })
    }
}

pub fn write(path: &Path, variant: &str, games: &[Game]) -> Result<()> {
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
        for file in files_in(folder).with_context(|| display_path(folder))? {
            let read = || decode::<G>(&std::fs::read(&file)?, variant);
            batches.push(read().with_context(|| display_path(&file))?);
        }
    }
    Ok(batches)
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "games"));
    files.sort();
    ensure!(!files.is_empty(), "the folder holds no games");
    Ok(files)
}

/// Replays every game, both to check it and to find where the next begins.
pub fn decode<G: Rules>(file: &[u8], variant: &str) -> Result<Vec<Game>> {
    let (plies, excess) = ply_bytes(file, variant)?.as_chunks();
    ensure!(excess.is_empty() && !plies.is_empty(), "the file is cut short");
    let (mut plies, mut games) = (plies.iter(), Vec::new());
    while plies.len() > 0 {
        let (mut path, mut game) = (GamePath::new(G::start()), Game::new());
        while !path.legal().is_empty() && game.len() < MAX_GAME_PLIES {
            let ply = plies.next().and_then(Ply::decode).filter(|ply| path.legal().any(|mv| mv == ply.mv));
            let ply = ply.with_context(|| format!("game {} is damaged, or of another variant", games.len() + 1))?;
            path.play(ply.mv);
            game.push(ply);
        }
        games.push(game);
    }
    Ok(games)
}

/// Migration: returns the plies of a file in format 1, which had neither the variant nor the checksum.
fn migrate_format_1(file: &[u8]) -> Option<&[u8]> {
    file.strip_prefix(b"sowflip self-play 1\n")
}

/// Checks the header and the checksum, and returns the bytes between them.
fn ply_bytes<'a>(file: &'a [u8], variant: &str) -> Result<&'a [u8]> {
    if let Some(plies) = migrate_format_1(file) {
        return Ok(plies);
    }
    let rest = file.strip_prefix(HEADER.as_bytes()).context("not a file of self-play games")?;
    let rest = rest.strip_prefix(format!("{variant}\n").as_bytes());
    let rest = rest.with_context(|| format!("these are not games of {variant}"))?;
    let (plies, checksum) = rest.split_last_chunk().context("the file is cut short")?;
    ensure!(crc32fast::hash(plies) == u32::from_le_bytes(*checksum), "the file is damaged or cut short");
    Ok(plies)
}
