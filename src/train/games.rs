//! Files of self-play games: every move, with what the search thought of the position before it.
//!
//! After the header, a ply is four bytes: the move, its [`Kind`], and the value as a
//! little-endian `i16`. A game begins at the start position and runs until it is over or
//! [`LONGEST_GAME`] plies long.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::game::Move;

const HEADER: &[u8] = b"sowflip self-play 1\n";

/// An Oware ending can wander for long, and teaches little meanwhile.
pub const LONGEST_GAME: usize = 180;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The move is the one that the search chose.
    Searched,
    /// The move is random, so what followed says nothing about the value.
    Explored,
    /// The value is proven.
    Solved,
}

#[derive(Clone, Copy)]
pub struct Ply {
    pub mv: Move,
    pub kind: Kind,
    /// For the mover, in hundredths.
    pub value: i16,
}

/// The finished files of a folder, in order.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).with_context(|| crate::files::shown(folder))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "games"));
    files.sort();
    ensure!(!files.is_empty(), "{} holds no games", crate::files::shown(folder));
    Ok(files)
}

pub fn write(path: &Path, plies: &[Ply]) -> Result<()> {
    let encode = |ply: &Ply| [ply.mv.0, ply.kind as u8, ply.value.to_le_bytes()[0], ply.value.to_le_bytes()[1]];
    crate::files::replace(path, &HEADER.iter().copied().chain(plies.iter().flat_map(encode)).collect::<Vec<u8>>())
}

pub fn read(path: &Path) -> Result<Vec<Ply>> {
    let bytes = std::fs::read(path)?;
    let (plies, excess) = bytes.strip_prefix(HEADER).context("not a file of self-play games")?.as_chunks();
    ensure!(excess.is_empty(), "the file is cut short");
    let decode = |&[mv, kind, low, high]: &[u8; 4]| {
        let kind =
            *[Kind::Searched, Kind::Explored, Kind::Solved].get(usize::from(kind)).context("the file is damaged")?;
        Ok(Ply { mv: Move(mv), kind, value: i16::from_le_bytes([low, high]) })
    };
    plies.iter().map(decode).collect()
}
