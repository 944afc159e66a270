//! Games that are kept to be explored again and again, as a GUI does at every click.

use anyhow::{Context, Error, Result, ensure};

use super::Explorer;
use crate::engine::Game;
use crate::record::jsonl::GameRecord;
use crate::record::text::Input;
use crate::record::{Assumed, Decision, Details, Entry, Format, Reader, Record};
use crate::rules::{Move, Side};
use crate::support::text::counted;

/// Nearly twice all of WTHOR.
const MOST_GAMES: usize = 250_000;
const MOST_MEBIBYTES: usize = 256;

/// Of a file's errors, and of its notes, so many are kept.
const MOST_TOLD: usize = 20;

/// Replaying the moves is quick, and a record's positions and tree would take several times the memory.
struct Kept {
    beginning: Game,
    moves: Box<[Move]>,
    winner: Option<Option<Side>>,
    details: Details,
    decision: Option<Box<Decision>>,
    /// All of the record as JSON, if it has notes or variations.
    annotated: Option<Box<str>>,
}

/// What a piece of a file is, or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Unfinished,
    Games,
    WthorPlayers,
    WthorEvents,
}

#[derive(Default)]
pub struct Collection {
    games: Vec<Kept>,
    /// The size of the files that they came in.
    bytes: usize,
    unfinished: Vec<u8>,
    wthor_players: Vec<u8>,
    wthor_events: Vec<u8>,
}

/// What came of one file.
#[derive(Default)]
pub struct Added {
    pub games: usize,
    pub damaged: usize,
    pub errors: Vec<Error>,
    pub notes: Vec<String>,
}

impl Collection {
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// An error drops the whole file. Damaged games are one only if there is no sound one.
    pub fn add(&mut self, bytes: &[u8], piece: Piece, assumed: Assumed) -> Result<Option<Added>> {
        let mut file = std::mem::take(&mut self.unfinished);
        let size = self.bytes + self.wthor_players.len() + self.wthor_events.len() + file.len() + bytes.len();
        ensure!(size <= MOST_MEBIBYTES << 20, "a collection's files have {MOST_MEBIBYTES} MiB at most");
        file.extend(bytes);
        match piece {
            Piece::Unfinished => self.unfinished = file,
            Piece::WthorPlayers => self.wthor_players = file,
            Piece::WthorEvents => self.wthor_events = file,
            Piece::Games => return self.read(&file, assumed).map(Some),
        }
        Ok(None)
    }

    fn read(&mut self, file: &[u8], assumed: Assumed) -> Result<Added> {
        let names =
            |extension: &str| Some(&if extension == "JOU" { &self.wthor_players } else { &self.wthor_events }[..]);
        let (mut kept, mut added) = (Vec::new(), Added::default());
        for entry in Reader::with_names(Input::new("the file".to_owned(), file)?, "game", assumed, names)? {
            match entry {
                Entry::Game(record) => kept.push(Kept::of(record)?),
                Entry::Bad(error) => {
                    added.damaged += 1;
                    added.errors.extend((added.damaged <= MOST_TOLD).then_some(error));
                }
                Entry::Note(note) => added.notes.extend((added.notes.len() < MOST_TOLD).then_some(note)),
            }
            ensure!(self.games() + kept.len() <= MOST_GAMES, "a collection has {MOST_GAMES} games at most");
        }
        if kept.is_empty() {
            return Err(added.errors.into_iter().next().context("the file holds no games")?);
        }
        added.games = kept.len();
        self.games.append(&mut kept);
        self.bytes += file.len();
        Ok(added)
    }

    /// They count from 1.
    pub fn game(&self, number: usize) -> Result<Record> {
        let kept = number.checked_sub(1).and_then(|index| self.games.get(index));
        let games = || counted(self.games(), "game");
        kept.with_context(|| format!("the collection has no game {number}, only {}", games()))?.record()
    }

    pub fn show_to(&self, explorer: &mut Explorer) -> Result<()> {
        for (number, kept) in (1..).zip(&self.games) {
            if explorer.count(&kept.game(), &kept.details.players, kept.winner) {
                explorer.list(kept.record()?, "collection", number);
            }
        }
        Ok(())
    }
}

impl Kept {
    fn of(record: Record) -> Result<Self> {
        let mut json = String::new();
        if record.is_annotated() {
            Format::Jsonl.write(&record, 0, &mut json)?;
        }
        Ok(Self {
            // A clone has no room to spare.
            beginning: record.beginning().clone(),
            moves: record.game().history().iter().map(|turn| turn.mv).collect(),
            winner: record.winner(),
            decision: record.decision().cloned().map(Box::new),
            annotated: (!json.is_empty()).then(|| json.into()),
            details: record.details,
        })
    }

    fn game(&self) -> Game {
        let mut game = self.beginning.clone();
        self.moves.iter().for_each(|&mv| game.push(mv));
        game
    }

    fn record(&self) -> Result<Record> {
        if let Some(json) = &self.annotated {
            return GameRecord::parse(json.as_bytes())?.into_record();
        }
        let mut record = Record::with_details(self.game(), self.details.clone());
        self.decision.iter().for_each(|decision| record.decide(Decision::clone(decision)));
        Ok(record)
    }
}
