//! Which games a review is asked for: files or typed moves, and places or an id in them.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};

use crate::record::{Assumed, Entry, Reader, Record};
use crate::support::text::quote;
use crate::tools::terminal::progress::note;

/// What `--game` takes. Games count from 1.
#[derive(Clone)]
pub enum Places {
    One(usize),
    Many(RangeInclusive<usize>),
}

impl FromStr for Places {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| {
            let number = text.trim().parse().ok().filter(|&number: &usize| number > 0);
            number.context("write a number from 1, a range such as 3-8, or all")
        };
        let range = match text.split_once(['-', '–']) {
            None if text.eq_ignore_ascii_case("all") => 1..=usize::MAX,
            None => return number(text).map(Self::One),
            Some((first, "")) => number(first)?..=usize::MAX,
            Some((first, last)) => number(first)?..=number(last)?,
        };
        ensure!(!range.is_empty(), "the range ends before it begins");
        Ok(Self::Many(range))
    }
}

/// The arguments as one text, unless any of them is a file or is named like one.
pub fn typed_text(arguments: &[PathBuf]) -> Option<String> {
    let is_named_like_a_file = |path: &Path| {
        // `1.` and `1.Ff` are numbered moves.
        let is_word = |end: &[u8]| end.len() > 2 && end.iter().all(u8::is_ascii_alphabetic);
        let has_extension = path.extension().is_some_and(|end| is_word(end.as_encoded_bytes()));
        let text = path.to_string_lossy();
        !text.contains("://") && !text.contains(' ') && (has_extension || text.contains(['/', '\\']))
    };
    let is_typed = !arguments.iter().any(|path| path == "-" || path.exists() || is_named_like_a_file(path));
    is_typed.then(|| arguments.iter().map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" "))
}

pub fn typed_game(text: &str, assumed: Assumed) -> Result<Record> {
    let record = Reader::of_text("the argument", text, assumed).and_then(|mut reader| reader.game(1, note));
    let record = record.with_context(|| format!("{} is neither a file nor a game", quote(text)))?;
    // A word such as `cafe` is a game of Oware too.
    if text.chars().all(char::is_alphabetic) {
        note(&format!("there is no file {}, so it is read as moves", quote(text)));
    }
    Ok(record)
}

/// With its place in the file.
pub fn game_with_id(file: &mut Reader, id: u64) -> Result<(usize, Record)> {
    let (mut found, mut unreadable, mut has_ids) = (None, None, false);
    let mut notes = Vec::new();
    while let Some(entry) = file.next() {
        // What is said of a game comes just before it.
        let said = if matches!(entry, Entry::Note(_)) { Vec::new() } else { std::mem::take(&mut notes) };
        match entry {
            Entry::Game(record) if record.details.id == Some(id) => {
                said.iter().for_each(|text: &String| note(text));
                if let Some((first, _)) = found.replace((file.number, record)) {
                    bail!("{}: id {id} is there twice; choose --game {first} or --game {}", file.name, file.number);
                }
            }
            Entry::Game(record) => has_ids |= record.details.id.is_some(),
            Entry::Bad(error) => unreadable = unreadable.or(Some(error)),
            Entry::Note(text) => notes.push(text),
        }
    }
    match (found, unreadable) {
        (Some(found), _) => Ok(found),
        (None, Some(error)) => Err(error.context(format!("no game with id {id} could be read"))),
        (None, None) if has_ids => bail!("{} has no game with id {id}", file.name),
        (None, None) => bail!("the games of {} have no ids; --game N counts them from 1", file.name),
    }
}
