//! An event's folder: finished games in `games.jsonl`, and those begun in `adjourned.json`.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{EventFile, Fixture, Stage};
use crate::engine::Game;
use crate::record::jsonl::{GameRecord, parse_versioned};
use crate::tools::arena::journal::{self, Claim, Journal};
use crate::tools::arena::referee::Bout;
use crate::tools::files::{self, shown};

const ADJOURNED: &str = "adjourned.json";
const FORMAT: u32 = 1;

/// There can be several, since a change to the event's file may put another game first.
#[derive(Serialize, Deserialize)]
struct AdjournedFile {
    format: u32,
    games: Vec<Adjourned>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Adjourned {
    pub game: GameRecord,
    /// The seconds left on each player's clock, if it has one.
    clocks: [Option<f64>; 2],
}

impl Adjourned {
    /// A pool game is known by its players, as its number changes when a player is added.
    fn is_start_of(&self, other: &GameRecord) -> bool {
        let game = &self.game;
        (&game.stage, &game.variant) == (&other.stage, &other.variant)
            && other.players.iter().all(|name| game.players.contains(name))
            && (game.id == other.id || game.stage.as_deref() == Some(Stage::Pool.name()))
    }

    pub fn restore(&self, bout: &mut Bout) -> Result<()> {
        let mut restore = || -> Result<()> {
            bout.game = self.game.game()?;
            bout.thinking = self.game.thinking.clone();
            for side in 0..2 {
                bout.spent[side] = Duration::try_from_secs_f64(self.game.seconds[side].min(1e9))?;
                if let (Some(clock), Some(left)) = (&mut bout.clocks[side], self.clocks[side]) {
                    clock.set(Duration::try_from_secs_f64(left.min(1e9))?, 0);
                }
            }
            Ok(())
        };
        restore().with_context(|| format!("{ADJOURNED} is damaged"))
    }
}

fn read_adjourned(folder: &Path) -> Result<Vec<Adjourned>> {
    let path = folder.join(ADJOURNED);
    let read = || match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => parse_versioned::<AdjournedFile>(&bytes?, FORMAT).map(|saved| saved.games),
    };
    read().with_context(|| format!("cannot read {}", shown(&path)))
}

/// How a folder's games spell their players.
#[derive(Default)]
pub struct StoredNames {
    pub names: HashSet<String>,
    /// Whether release 0.1.0, which stored no time for each move, has played here.
    pub has_old_games: bool,
}

impl StoredNames {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut stored = Self::default();
        let mut add = |game: GameRecord| {
            stored.has_old_games |= !game.moves.is_empty() && game.thinking.is_empty();
            stored.names.extend(game.players);
        };
        // Damage is told when a game is to go on; it keeps nobody from seeing the table.
        read_adjourned(folder).into_iter().flatten().for_each(|saved| add(saved.game));
        journal::read(&folder.join(journal::FILE_NAME), |game, _| {
            add(game);
            Ok(())
        })?;
        Ok(stored)
    }
}

pub struct Store {
    folder: PathBuf,
    games: Vec<GameRecord>,
    adjourned: Vec<Adjourned>,
    /// `None` until there is something to write: only looking at an event leaves no trace.
    journal: Option<Journal>,
}

/// Collects stored games, checking that each belongs to the event.
fn collector<'a>(
    games: &'a mut Vec<GameRecord>,
    file: &'a EventFile,
) -> impl FnMut(GameRecord, u64) -> Result<()> + 'a {
    |record, _| {
        let stage = [Stage::Pool, Stage::Final].into_iter().find(|stage| record.stage.as_deref() == Some(stage.name()));
        let variant = file.variant(stage.context("this game is not of an event")?).name;
        ensure!(record.variant == variant, "this game is not of {variant}, as {} now asks", file.name);
        let [first, second] = file.numbers_of(&record)?;
        ensure!(first != second, "both players have the same name");
        record
            .check()
            .context("this game's line was changed; put it back, and overrule the game in the event's file")?;
        games.push(record);
        Ok(())
    }
}

impl Store {
    pub fn read(folder: &Path, file: &EventFile) -> Result<Self> {
        let mut games = Vec::new();
        journal::read(&folder.join(journal::FILE_NAME), collector(&mut games, file))?;
        Ok(Self { folder: folder.to_owned(), games, adjourned: Vec::new(), journal: None })
    }

    /// Takes the folder for writing, and reads it again, as another runner may just have left it.
    pub fn claim(&mut self, file: &EventFile) -> Result<()> {
        self.games.clear();
        self.journal = Some(Journal::open(Claim::new(&self.folder)?, collector(&mut self.games, file))?);
        self.adjourned = read_adjourned(&self.folder)?;
        for saved in &mut self.adjourned {
            // A name may have been corrected since.
            if let Ok(numbers) = file.numbers_of(&saved.game) {
                saved.game.players = file.names(numbers);
            }
        }
        Ok(())
    }

    pub fn games(&self) -> &[GameRecord] {
        &self.games
    }

    /// The saved beginning of this game, if there is one.
    pub fn adjourned(&self, file: &EventFile, id: u64, fixture: &Fixture) -> Option<Adjourned> {
        let names = file.names(fixture.players);
        let unplayed = staged(fixture.stage, GameRecord::of(id, &Game::new(file.variant(fixture.stage)), names));
        self.adjourned.iter().find(|saved| saved.is_start_of(&unplayed)).cloned()
    }

    pub fn save_adjourned(&mut self, stage: Stage, bout: &Bout) -> Result<()> {
        let game = staged(stage, bout.record());
        self.adjourned.retain(|saved| !saved.is_start_of(&game));
        self.adjourned.push(Adjourned { game, clocks: bout.clocks.map(|clock| Some(clock?.left().as_secs_f64())) });
        self.write_adjourned()
    }

    pub fn save_finished(&mut self, stage: Stage, bout: &Bout) -> Result<GameRecord> {
        let record = staged(stage, bout.record());
        let journal = self.journal.as_mut().context("the event's folder is not open")?;
        journal.append(&record)?;
        journal.sync()?;
        self.games.push(record.clone());
        self.adjourned.retain(|saved| !saved.is_start_of(&record));
        self.write_adjourned().map(|()| record)
    }

    fn write_adjourned(&self) -> Result<()> {
        let path = self.folder.join(ADJOURNED);
        if self.adjourned.is_empty() {
            // One that is left behind belongs to no game that is still due.
            let _ = fs::remove_file(path);
            return Ok(());
        }
        let saved = AdjournedFile { format: FORMAT, games: self.adjourned.clone() };
        files::replace(&path, (serde_json::to_string(&saved)? + "\n").as_bytes())
    }
}

fn staged(stage: Stage, record: GameRecord) -> GameRecord {
    GameRecord { stage: Some(stage.name().to_owned()), ..record }
}
