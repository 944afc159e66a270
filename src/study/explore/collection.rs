//! Games that are held in memory to be explored repeatedly, as a GUI does on every click.

use anyhow::{Context, Error, Result, ensure};

use super::Explorer;
use crate::engine::{Game, Variant};
use crate::record::jsonl::GameRecord;
use crate::record::text::{Input, UNNAMED};
use crate::record::{
    Chosen, Decision, Details, Format, GameFilter, ReadItem, Reader, Record, Selection, VariantHint, holds_wthor_names,
};
use crate::rules::{Move, Side};
use crate::support::text::pluralise;

/// This is nearly twice the size of the WTHOR database.
const MAX_GAMES: usize = 250_000;
const MAX_MEBIBYTES: usize = 256;

/// At most this many errors, and as many notices, are kept for each file.
const MAX_MESSAGES: usize = 20;

/// A game in compact form. A full record would take several times the memory, and replaying the moves is quick.
struct CompactGame {
    beginning: Game,
    moves: Box<[Move]>,
    winner: Option<Option<Side>>,
    details: Details,
    decision: Option<Box<Decision>>,
    /// All of the record as JSON, if it has notes or variations.
    annotated: Option<Box<str>>,
}

/// A file arrives in chunks. The last chunk says what the file holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chunk {
    /// More chunks follow.
    Unfinished,
    Games,
    WthorPlayers,
    WthorEvents,
}

#[derive(Default)]
pub struct Collection {
    games: Vec<CompactGame>,
    /// The total size of the files that the games came from.
    bytes: usize,
    /// The chunks so far of the file that is arriving.
    unfinished: Vec<u8>,
    wthor_players: Vec<u8>,
    wthor_events: Vec<u8>,
}

/// The outcome of adding one file.
#[derive(Default)]
pub struct ImportSummary {
    pub games: usize,
    pub damaged: usize,
    pub errors: Vec<Error>,
    pub notes: Vec<String>,
    /// The variants to choose from, if that of some games had to be guessed.
    pub possible_variants: Vec<&'static Variant>,
}

impl Collection {
    pub fn games(&self) -> usize {
        self.games.len()
    }

    /// Adds a chunk of a file. An error discards the whole file. Damaged games are an error only if no game is
    /// readable, and no choice of variant would help.
    pub fn add(&mut self, bytes: &[u8], piece: Chunk, assumed: VariantHint) -> Result<Option<ImportSummary>> {
        let mut file = std::mem::take(&mut self.unfinished);
        let size = self.bytes + self.wthor_players.len() + self.wthor_events.len() + file.len() + bytes.len();
        ensure!(size <= MAX_MEBIBYTES << 20, "the files may have {MAX_MEBIBYTES} MiB in all");
        file.extend(bytes);
        let is_names = matches!(piece, Chunk::WthorPlayers | Chunk::WthorEvents);
        ensure!(!is_names || file.get(..16).is_some_and(holds_wthor_names), "it is not a file of WTHOR's names");
        match piece {
            Chunk::Unfinished => self.unfinished = file,
            Chunk::WthorPlayers => self.wthor_players = file,
            Chunk::WthorEvents => self.wthor_events = file,
            Chunk::Games => return self.read(&file, assumed).map(Some),
        }
        Ok(None)
    }

    fn read(&mut self, file: &[u8], assumed: VariantHint) -> Result<ImportSummary> {
        let names = |extension: &str| match extension {
            "JOU" => Some(self.wthor_players.as_slice()),
            _ => Some(self.wthor_events.as_slice()),
        };
        let (mut compact, mut added) = (Vec::new(), ImportSummary::default());
        let mut reader = Reader::with_names(Input::new(UNNAMED.to_owned(), file)?, "game", assumed, names)?;
        for entry in &mut reader {
            match entry {
                ReadItem::Game(record) => compact.push(CompactGame::of(record)?),
                ReadItem::Error(error) => {
                    added.damaged += 1;
                    if added.errors.len() < MAX_MESSAGES {
                        added.errors.push(error);
                    }
                }
                ReadItem::Notice(note) if added.notes.len() < MAX_MESSAGES => added.notes.push(note),
                ReadItem::Notice(_) => {}
            }
            ensure!(self.games() + compact.len() <= MAX_GAMES, "the files may have {MAX_GAMES} games in all");
        }
        added.possible_variants = reader.possible_variants.take().unwrap_or_default();
        if compact.is_empty() && added.possible_variants.is_empty() {
            return Err(added.errors.into_iter().next().context("it holds no games")?);
        }
        added.games = compact.len();
        self.games.append(&mut compact);
        self.bytes += file.len();
        Ok(added)
    }

    /// The games are numbered from 1.
    pub fn game(&self, number: usize) -> Result<Record> {
        let compact = number.checked_sub(1).and_then(|index| self.games.get(index));
        let games = || pluralise(self.games(), "game");
        compact.with_context(|| format!("the collection has no game {number}, only {}", games()))?.record()
    }

    pub fn add_to_explorer(&self, explorer: &mut Explorer, filter: GameFilter) -> Result<()> {
        let mut selection = Selection::new(filter);
        let numbered = self.games.iter().zip(1..);
        let mut chosen: Vec<_> = numbered.filter_map(|game| selection.offer(game, |game| &game.0.details)).collect();
        chosen.extend(std::iter::from_fn(|| selection.next_waiting()));
        for Chosen { game: (compact, number), is_player } in chosen {
            if explorer.count(&compact.game(), is_player, compact.winner) {
                explorer.list(compact.record()?, "collection", number);
            }
        }
        Ok(())
    }
}

impl CompactGame {
    fn of(record: Record) -> Result<Self> {
        let mut json = String::new();
        if record.is_annotated() {
            Format::Jsonl.write(&record, 0, &mut json)?;
        }
        Ok(Self {
            // Cloning drops the spare capacity that the undone moves have left.
            beginning: record.game_at_start().clone(),
            moves: record.game().history().iter().map(|played_move| played_move.mv).collect(),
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
        if let Some(decision) = &self.decision {
            record.decide(Decision::clone(decision));
        }
        Ok(record)
    }
}
