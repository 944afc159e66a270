//! Games on disk: opening a path for `record` to read, and saving what it writes.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::app::files::{self, Objection, Target, folder_of, shown};
use crate::record::text::{Input, TextFile};
use crate::record::{Assumed, Entry, Format, Reader, Record, Tree};

/// The words that force a save, in the protocol and in `play`.
pub const SAVE_BY_FORCE: &str = "'save FILE force'";

/// Opens a file, or stdin for `-`.
fn open(path: &Path) -> Result<Input<'static>> {
    if path == "-" {
        return Input::new("stdin".to_owned(), io::stdin());
    }
    let name = shown(path);
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    Input::new(name, file)
}

impl TextFile<'static> {
    pub fn open(path: &Path) -> Result<Self> {
        open(path).map(Self::new)
    }
}

impl Reader<'static> {
    /// Opens a file, or stdin for `-`.
    pub fn open(path: &Path, noun: &'static str, assumed: Assumed) -> Result<Self> {
        Self::with_names(open(path)?, noun, assumed, |extension| names_beside(path, extension))
    }

    /// For a caller whose commands come on stdin, which must neither lose them nor wait on a pipe.
    pub fn open_file(path: &Path, assumed: Assumed) -> Result<Self> {
        let is_special = path == "-" || path.metadata().is_ok_and(|found| !found.is_file());
        ensure!(!is_special, "{} is not an ordinary file", shown(path));
        Self::open(path, "game", assumed)
    }
}

/// WTHOR's file of names beside the games: the one that has their name, or else a usual one, in any case.
fn names_beside(games: &Path, extension: &str) -> Option<File> {
    let stems = [games.file_stem().filter(|_| games != "-")?, "WTHOR".as_ref(), "WTH".as_ref()];
    let rank = |path: &Path| {
        path.extension().filter(|found| found.eq_ignore_ascii_case(extension) && path.is_file())?;
        stems.iter().position(|stem| path.file_stem().is_some_and(|found| found.eq_ignore_ascii_case(stem)))
    };
    let paths = fs::read_dir(folder_of(games)).ok()?.flatten().map(|entry| entry.path());
    let (_, path) = paths.filter_map(|path| Some((rank(&path)?, path))).min()?;
    File::open(path).ok()
}

/// By a file's extension. Our own format serves where that says nothing, as it holds any game.
pub fn format_of(path: &Path) -> Result<Format> {
    Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "txt" | "transcript" => Format::Transcript,
        "ggf" => Format::Ggf,
        "pgn" => Format::Pgn,
        "sgf" => Format::Sgf,
        "ogn" => Format::Ogn,
        "obf" | "wtb" | "suite" | "csv" => {
            bail!("cannot write {}: its name must end in .jsonl, .txt, .ggf, .pgn, .sgf or .ogn", shown(path))
        }
        _ => Format::Jsonl,
    })
}

/// Writes one game in the format that the file's name asks for. A failure leaves the old file.
///
/// `origin` is the game that this one went on from, as it was loaded.
pub fn save(record: &Record, origin: Option<&Record>, target: Target) -> Result<()> {
    write(record, target, || check_save(origin, target))
}

/// As [`save`], for a record that has all of its variations. Those of `origin` that it lacks, the user has deleted.
pub fn save_tree(record: &Record, origin: Option<&Record>, target: Target) -> Result<()> {
    let format = format_of(target.path)?;
    if !format.holds_variations() {
        ensure!(record.details.variations.is_empty(), "{} holds no variations", format.name());
        return save(record, origin, target);
    }
    let is_known = |old: &Record| origin.into_iter().chain([record]).any(|known| Tree::of(known).covers(old));
    write(record, target, || check(target, |old| if is_known(old) { None } else { loss(old, origin) }))
}

fn write(record: &Record, target: Target, check: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut text = String::new();
    format_of(target.path)?.write(record, 0, &mut text)?;
    check()?;
    files::replace(target.path, text.as_bytes())
}

/// A game may take the place of a single game, unless more than that game's moves would be lost.
pub fn check_save(origin: Option<&Record>, target: Target) -> Result<()> {
    let format = format_of(target.path)?;
    check(target, |old| loss(old, origin.filter(|_| format.holds_comments())))
}

fn check(target: Target, loss: impl Fn(&Record) -> Objection) -> Result<()> {
    target.check("the game would replace", |file| {
        if target.path.ends_with("games.jsonl") && target.path.with_file_name("lock").exists() {
            return Ok(Some("belongs to a match or an event"));
        }
        let mut file = reader_of(file)?;
        let Some(Entry::Game(old)) = next_game(&mut file) else { return Ok(Some("is not a single game")) };
        Ok(if next_game(&mut file).is_some() {
            Some("holds other games")
        } else if file.has_skipped_text {
            Some("holds other text beside its game")
        } else if old.details.is_partial {
            Some("holds more of its game than could be read")
        } else {
            loss(&old)
        })
    })
}

pub fn holds_games(file: File) -> Result<bool> {
    Ok(matches!(next_game(&mut reader_of(file)?), Some(Entry::Game(_))))
}

fn reader_of(file: File) -> Result<Reader<'static>> {
    Reader::new(Input::new("it".to_owned(), file)?, "game", Assumed::Any)
}

fn next_game(reader: &mut Reader) -> Option<Entry> {
    reader.find(|entry| !matches!(entry, Entry::Note(_)))
}

/// The comments of `origin` are either saved again, or went with moves that the user took back.
fn loss(old: &Record, origin: Option<&Record>) -> Objection {
    // Some formats change a comment's brackets.
    let letters = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
    let is_known = |(plies, text): &(usize, String)| {
        origin.and_then(|origin| origin.comment(*plies)).is_some_and(|known| letters(known) == letters(text))
    };
    if !old.details.variations.is_empty() {
        Some("has variations that would be lost")
    } else if !old.details.comments.iter().all(is_known) {
        Some("has comments that would be lost")
    } else {
        None
    }
}
