//! Game files on disk. The module `record` parses and prints the formats, and this one opens and saves the files.
//!
//! A game's *own file* is the one that it was loaded from or last saved to. Without force, a save overwrites no other.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256};

use crate::record::text::{Input, TextFile};
use crate::record::{Extent, Fingerprint, Format, ReadItem, Reader, Record, VariantHint};
use crate::support::text::join_with_and;
use crate::tools::files::{self, OutputPath, display_path, folder_of};

/// How to force a save, in the protocol and in `sowflip play`.
pub const FORCE_SAVE_HINT: &str = "'save FILE force'";

/// No single game takes more bytes, in any encoding. So a larger file must hold something else as well.
const MAX_GAME_BYTES: u64 = 8 << 20;

/// In a folder, a file with one of these extensions is taken for games, so that damage in it is reported.
const GAME_EXTENSIONS: [&str; 9] = ["pgn", "ogn", "sgf", "ggf", "wtb", "jsonl", "obf", "suite", "transcript"];
/// A file with one of these may hold anything, and is taken only if it begins with a game.
const TEXT_EXTENSIONS: [&str; 5] = ["", "txt", "csv", "tsv", "json"];

/// The game files in a folder and its subfolders, sorted by name. Any other path stands for itself.
pub fn game_files(path: &Path) -> Result<Vec<PathBuf>> {
    if path == "-" || !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    find_game_files(path, &mut found)?;
    ensure!(!found.is_empty(), "the folder {} has no game files", display_path(path));
    found.sort();
    Ok(found)
}

fn find_game_files(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    let context = || format!("cannot read {}", display_path(folder));
    for entry in fs::read_dir(folder).with_context(context)? {
        let entry = entry.with_context(context)?;
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        // A link to a folder is not followed, since it may lead in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            find_game_files(&path, found)?;
        } else if is_game_file(&path) {
            found.push(path);
        }
    }
    Ok(())
}

fn is_game_file(path: &Path) -> bool {
    let is_among = |extensions: &[&str]| {
        extensions.iter().any(|extension| path.extension().unwrap_or_default().eq_ignore_ascii_case(extension))
    };
    let begins_with_game = || File::open(path).is_ok_and(|file| holds_games(file).unwrap_or(false));
    // The command's own output may be going into the folder.
    let is_input = path.is_file() && files::ensure_not_stdout(path).is_ok();
    is_input && (is_among(&GAME_EXTENSIONS) || is_among(&TEXT_EXTENSIONS) && begins_with_game())
}

/// Opens a file, or stdin for `-`.
fn open(path: &Path) -> Result<Input<'static>> {
    if path == "-" {
        return Input::new("stdin".to_owned(), io::stdin());
    }
    let name = display_path(path);
    let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
    Input::new(name, file)
}

impl TextFile<'static> {
    pub fn open(path: &Path) -> Result<Self> {
        open(path).map(Self::new)
    }
}

impl Reader<'static> {
    /// Opens a file, or stdin for `-`. `noun` is what messages call an entry, such as "game" or "position".
    pub fn open(path: &Path, noun: &'static str, assumed: VariantHint) -> Result<Self> {
        Self::with_names(open(path)?, noun, assumed, |extension| find_wthor_names(path, extension))
    }

    /// Opens an ordinary file only. A caller that reads commands from stdin must not lose them, or block on a pipe.
    pub fn open_file(path: &Path, assumed: VariantHint) -> Result<Self> {
        let is_special = path == "-" || path.metadata().is_ok_and(|metadata| !metadata.is_file());
        ensure!(!is_special, "{} is not an ordinary file", display_path(path));
        Self::open(path, "game", assumed)
    }
}

/// A WTHOR database keeps the names of its players and tournaments in separate files. This finds the one with
/// `extension` in the database's folder, ignoring case. A file named like the database is preferred to a usual name.
fn find_wthor_names(database: &Path, extension: &str) -> Option<File> {
    if database == "-" {
        return None;
    }
    let stems = [database.file_stem()?, "WTHOR".as_ref(), "WTH".as_ref()];
    let mut candidates = Vec::new();
    for entry in fs::read_dir(folder_of(database)).ok()?.flatten() {
        let path = entry.path();
        let (Some(its_stem), Some(its_extension)) = (path.file_stem(), path.extension()) else { continue };
        if its_extension.eq_ignore_ascii_case(extension)
            && path.is_file()
            && let Some(rank) = stems.iter().position(|stem| its_stem.eq_ignore_ascii_case(stem))
        {
            candidates.push((rank, path));
        }
    }
    let (_, best) = candidates.into_iter().min()?;
    File::open(best).ok()
}

/// The format to write, by the file's extension. An unknown extension gets JSONL, which can hold any game.
pub fn format_of(path: &Path) -> Result<Format> {
    Ok(match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "txt" | "transcript" => Format::Transcript,
        "ggf" => Format::Ggf,
        "pgn" => Format::Pgn,
        "sgf" => Format::Sgf,
        "ogn" => Format::Ogn,
        "obf" | "wtb" | "suite" | "csv" => {
            bail!("cannot write {}: its name must end in .jsonl, .txt, .ggf, .pgn, .sgf or .ogn", display_path(path))
        }
        _ => Format::Jsonl,
    })
}

/// Loads game `number` of a file, counting from 1. The file becomes that game's own file.
pub fn load(path: &Path, number: usize, assumed: VariantHint, note: impl FnMut(&str)) -> Result<Record> {
    // The fingerprint is taken first, so that a later save also notices a change that is made during the reading.
    let fingerprint =
        if path.is_file() { File::open(path).and_then(|file| fingerprint(path, file)).ok() } else { None };
    let mut file = Reader::open_file(path, assumed)?;
    let mut record = file.game(number, note)?;
    let other_contents = if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_GAME_BYTES) {
        Some("other games or text")
    } else if number > 1 || next_game(&mut file).is_some() {
        Some("other games")
    } else {
        file.has_skipped_text.then_some("other text")
    };
    if let (Some(fingerprint), Ok(format)) = (fingerprint, format_of(path)) {
        record.loaded_from(fingerprint, format, other_contents);
    }
    Ok(record)
}

/// Identifies a file and its contents, so that a save can tell whether another program has changed it.
fn fingerprint(path: &Path, contents: impl Read) -> io::Result<Fingerprint> {
    let mut bytes = Vec::new();
    contents.take(MAX_GAME_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(Fingerprint { path: path.canonicalize()?, hash: Sha256::digest(&bytes).into() })
}

/// Whether `path` is an own file of `record`.
pub fn is_own_file(record: &Record, path: &Path) -> bool {
    path.canonicalize().is_ok_and(|path| record.saved_file(&path).is_some())
}

/// Keeps only `paths` as the game's own files.
pub fn forget_other_files<'a>(record: &mut Record, paths: impl IntoIterator<Item = &'a Path>) {
    let paths: Vec<_> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    record.keep_only_files(&paths);
}

/// Saves a game in the format that the file's extension asks for, and lists what that format had to leave out.
/// After a failure, the old file is unchanged.
pub fn save(record: &mut Record, output: OutputPath, extent: Extent) -> Result<Vec<String>> {
    let path = output.path;
    let format = format_of(path)?;
    let (text, left_out) = record.export(format, extent)?;
    let readable = record.check_readable(&text, format, extent);
    readable.with_context(|| format!("{} would not be readable, and is not written", display_path(path)))?;
    check_save(record, output, extent)?;
    files::write_atomically(path, text.as_bytes())?;
    let fingerprint = fingerprint(path, text.as_bytes()).with_context(|| files::cannot_write(path))?;
    record.saved_to(fingerprint, format, extent);
    Ok(left_out)
}

/// Fails if a save would lose data. A game may overwrite only its own file, and only if no other program has changed
/// that file and everything in it will be written again.
pub fn check_save(record: &Record, output: OutputPath, extent: Extent) -> Result<()> {
    let path = output.path;
    let format = format_of(path)?;
    output.check_overwrite("the game would replace", |file| {
        if path.ends_with("games.jsonl") && path.with_file_name("lock").exists() {
            return Ok(Some("belongs to a match or an event".to_owned()));
        }
        let current = fingerprint(path, file)?;
        let Some(own) = record.saved_file(&current.path) else {
            let contents = if holds_games(File::open(path)?).unwrap_or(false) { "another game" } else { "other data" };
            return Ok(Some(format!("is not this game's own file, and holds {contents} that would be lost")));
        };
        if own.fingerprint != current {
            return Ok(Some("has been changed since this game was loaded or saved".to_owned()));
        }
        let losses = record.losses_to(own, format, extent);
        if losses.is_empty() {
            return Ok(None);
        }
        let tree_loses_nothing = format.holds_variations() && record.losses_to(own, format, Extent::Tree).is_empty();
        let advice = if tree_loses_nothing { "; 'save FILE tree' keeps everything" } else { "" };
        Ok(Some(format!("has {} that would be lost{advice}", join_with_and(&losses))))
    })
}

/// Whether a file starts with a readable game, in any format.
pub fn holds_games(file: File) -> Result<bool> {
    let mut reader = Reader::new(Input::new("it".to_owned(), file.take(MAX_GAME_BYTES))?, "game", VariantHint::Any)?;
    Ok(matches!(next_game(&mut reader), Some(ReadItem::Game(_))))
}

/// The next game or unreadable game, skipping the reader's notes.
fn next_game(reader: &mut Reader) -> Option<ReadItem> {
    reader.find(|entry| !matches!(entry, ReadItem::Notice(_)))
}
