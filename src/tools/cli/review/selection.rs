//! Finding the games to review: moves on the command line, or games in files, by their numbers or by an id.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use crate::record::{ReadItem, Reader, Record, VariantHint};
use crate::support::text::quote;
use crate::tools::terminal::progress::note;

/// The value of `--game`. Games are numbered from 1, in the order of their file.
#[derive(Clone)]
pub enum GameNumbers {
    One(usize),
    Range(RangeInclusive<usize>),
}

impl GameNumbers {
    pub const ALL: Self = Self::Range(1..=usize::MAX);
}

impl FromStr for GameNumbers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse_number = |text: &str| {
            let number = text.trim().parse().ok().filter(|&number: &usize| number > 0);
            number.context("write a number from 1, a range such as 3-8, or all")
        };
        let range = match text.split_once(['-', '–']) {
            None if text.eq_ignore_ascii_case("all") => return Ok(Self::ALL),
            None => return parse_number(text).map(Self::One),
            Some((first, "")) => parse_number(first)?..=usize::MAX,
            Some((first, last)) => parse_number(first)?..=parse_number(last)?,
        };
        ensure!(!range.is_empty(), "the range ends before it begins");
        Ok(Self::Range(range))
    }
}

/// The arguments joined into one text, if they are moves and not files. None may be a file, or be named like one.
pub fn inline_text(arguments: &[PathBuf]) -> Option<String> {
    if arguments.iter().any(|path| path == "-" || path.exists() || looks_like_file_name(path)) {
        return None;
    }
    Some(arguments.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}

fn looks_like_file_name(path: &Path) -> bool {
    let text = path.to_string_lossy();
    // A URL or a text with spaces may hold a game.
    if text.contains("://") || text.contains(' ') {
        return false;
    }
    // An extension needs at least three letters, because `1.` and `1.Ff` are numbered moves.
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    let has_extension = extension.len() > 2 && extension.iter().all(u8::is_ascii_alphabetic);
    has_extension || text.contains(['/', '\\'])
}

pub fn parse_inline_game(text: &str, assumed: VariantHint) -> Result<Record> {
    let record = Reader::of_text("the argument", text, assumed).and_then(|mut reader| reader.game(1, note));
    let record = record.with_context(|| format!("{} is neither a file nor a game", quote(text)))?;
    // A mistyped file name such as `cafe` can be a legal game of Oware, so the user is told how it was read.
    if text.chars().all(char::is_alphabetic) {
        note(&format!("there is no file {}, so it is read as moves", quote(text)));
    }
    Ok(record)
}

/// Finds the one game with this id, and gives its number in the file too.
pub fn game_with_id(file: &mut Reader, id: u64) -> Result<(usize, Record)> {
    let mut found = None;
    let mut first_error = None;
    let mut has_ids = false;
    // The reader's notes on a game come just before it. Only those on the wanted game are shown.
    let mut pending_notes: Vec<String> = Vec::new();
    while let Some(entry) = file.next() {
        match entry {
            ReadItem::Notice(text) => {
                pending_notes.push(text);
                continue;
            }
            ReadItem::Game(record) if record.details.id == Some(id) => {
                for text in &pending_notes {
                    note(text);
                }
                if let Some((first, _)) = found {
                    bail!("{}: id {id} is there twice; choose --game {first} or --game {}", file.name, file.number);
                }
                found = Some((file.number, record));
            }
            ReadItem::Game(record) => has_ids |= record.details.id.is_some(),
            ReadItem::Error(error) => first_error = first_error.or(Some(error)),
        }
        pending_notes.clear();
    }
    match (found, first_error) {
        (Some(found), _) => Ok(found),
        (None, Some(error)) => Err(error.context(format!("no game with id {id} could be read"))),
        (None, None) if has_ids => bail!("{} has no game with id {id}", file.name),
        (None, None) => bail!("the games of {} have no ids; --game N counts them from 1", file.name),
    }
}
