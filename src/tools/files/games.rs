//! Games on disk: opening a path for `record` to read, and saving what it writes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use crate::record::text::{Input, TextFile};
use crate::record::{Assumed, Entry, Extent, Fingerprint, Format, Reader, Record};
use crate::tools::files::{self, Target, folder_of, shown};

/// The words that force a save, in the protocol and in `play`.
pub const SAVE_BY_FORCE: &str = "'save FILE force'";

/// No single game takes more bytes, in any encoding.
const LARGEST_OWN_FILE: u64 = 8 << 20;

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

/// Game `number` of a file, which becomes that game's own.
pub fn load(path: &Path, number: usize, assumed: Assumed, note: impl FnMut(&str)) -> Result<Record> {
    // The fingerprint comes first, so that a change during the reading counts as one since.
    let fingerprint = path.is_file().then(|| File::open(path).and_then(|file| fingerprint(path, file)).ok()).flatten();
    let mut file = Reader::open_file(path, assumed)?;
    let mut record = file.game(number, note)?;
    let beside = if path.metadata().is_ok_and(|found| found.len() > LARGEST_OWN_FILE) {
        Some("other games or text")
    } else if number > 1 || next_game(&mut file).is_some() {
        Some("other games")
    } else {
        file.has_skipped_text.then_some("other text")
    };
    if let (Some(fingerprint), Ok(format)) = (fingerprint, format_of(path)) {
        record.loaded_from(fingerprint, format, beside);
    }
    Ok(record)
}

fn fingerprint(path: &Path, contents: impl Read) -> io::Result<Fingerprint> {
    let mut bytes = Vec::new();
    contents.take(LARGEST_OWN_FILE + 1).read_to_end(&mut bytes)?;
    Ok(Fingerprint { path: path.canonicalize()?, hash: Sha256::digest(&bytes).into() })
}

pub fn is_own(record: &Record, path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| record.own_file(&path).is_some())
}

/// Of the files that a game was loaded from or saved to, only these stay its own.
pub fn forget_other_files<'a>(record: &mut Record, paths: impl IntoIterator<Item = &'a Path>) {
    record.keep_only_files(&Vec::from_iter(paths.into_iter().filter_map(|path| path.canonicalize().ok())));
}

/// Writes a game in the format that the file's name asks for, and gives what that format has left out.
/// A failure leaves the old file.
pub fn save(record: &mut Record, target: Target, extent: Extent) -> Result<Vec<String>> {
    let (path, format) = (target.path, format_of(target.path)?);
    let (text, left_out) = record.export(format, extent)?;
    let readable = record.check_readable(&text, format, extent);
    readable.with_context(|| format!("{} would not be readable, and is not written", shown(path)))?;
    check_save(record, target, extent)?;
    files::replace(path, text.as_bytes())?;
    record.saved_to(fingerprint(path, text.as_bytes()).with_context(|| files::unwritable(path))?, format, extent);
    Ok(left_out)
}

/// A game replaces only its own file, and only if all that the file holds is written again.
pub fn check_save(record: &Record, target: Target, extent: Extent) -> Result<()> {
    let (path, format) = (target.path, format_of(target.path)?);
    target.check("the game would replace", |file| {
        if path.ends_with("games.jsonl") && path.with_file_name("lock").exists() {
            return Ok(Some("belongs to a match or an event".to_owned()));
        }
        let found = fingerprint(path, file)?;
        let Some(own) = record.own_file(&found.path) else {
            let contents = if holds_games(File::open(path)?).unwrap_or(false) { "another game" } else { "other data" };
            return Ok(Some(format!("is not this game's own file, and holds {contents} that would be lost")));
        };
        if own.fingerprint != found {
            return Ok(Some("has been changed since this game was loaded or saved".to_owned()));
        }
        let losses = record.losses_to(own, format, extent);
        let tree_helps = || format.holds_variations() && record.losses_to(own, format, Extent::Tree).is_empty();
        let advice = if !losses.is_empty() && tree_helps() { "; 'save FILE tree' keeps everything" } else { "" };
        Ok((!losses.is_empty()).then(|| format!("has {} that would be lost{advice}", listed(&losses))))
    })
}

/// `a, b and c`.
fn listed(parts: &[String]) -> String {
    match parts {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => parts.concat(),
    }
}

pub fn holds_games(file: File) -> Result<bool> {
    let mut reader = Reader::new(Input::new("it".to_owned(), file.take(LARGEST_OWN_FILE))?, "game", Assumed::Any)?;
    Ok(matches!(next_game(&mut reader), Some(Entry::Game(_))))
}

fn next_game(reader: &mut Reader) -> Option<Entry> {
    reader.find(|entry| !matches!(entry, Entry::Note(_)))
}
