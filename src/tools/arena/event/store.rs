//! An event's folder, with finished games in `games.jsonl` and unfinished games in `adjourned.json`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::adjourned::{self, Adjourned};
use super::file::EventFile;
use super::fixture::Fixture;
use super::stage::Stage;
use crate::engine::Game;
use crate::record::jsonl::GameRecord;
use crate::tools::arena::journal::{self, FolderLock, Journal};
use crate::tools::arena::referee::RefereedGame;

pub struct EventStore {
    folder: PathBuf,
    games: Vec<GameRecord>,
    adjourned: Vec<Adjourned>,
    /// `None` until a game is to be played, so that only viewing an event creates no files.
    journal: Option<Journal>,
}

impl EventStore {
    pub fn read(folder: &Path, file: &EventFile) -> Result<Self> {
        let mut store = Self { folder: folder.to_owned(), games: Vec::new(), adjourned: Vec::new(), journal: None };
        journal::read(&folder.join(journal::FILE_NAME), |record, _| store.add_stored_game(file, record))?;
        Ok(store)
    }

    /// Locks the folder and reads it again, because another runner may have added games before the lock was taken.
    pub fn open_for_writing(&mut self, file: &EventFile) -> Result<()> {
        self.games.clear();
        let lock = FolderLock::new(&self.folder)?;
        self.journal = Some(Journal::open(lock, |record, _| self.add_stored_game(file, record))?);
        self.adjourned = adjourned::read(&self.folder)?;
        for saved in &mut self.adjourned {
            // A name may have been corrected since the game was saved.
            if let Ok(players) = file.players_of(&saved.game) {
                saved.game.players = file.names(players);
            }
        }
        Ok(())
    }

    /// Adds a game from the journal, after checking that it belongs to the event.
    fn add_stored_game(&mut self, file: &EventFile, record: GameRecord) -> Result<()> {
        let stage = Stage::of_game(&record).context("this game is not of an event")?;
        let variant = file.variant(stage).name;
        ensure!(record.variant == variant, "this game is not of {variant}, as {} now asks", file.name);
        let [first, second] = file.players_of(&record)?;
        ensure!(first != second, "both players have the same name");
        record
            .check()
            .context("this game's line was changed; put it back, and overrule the game in the event's file")?;
        self.games.push(record);
        Ok(())
    }

    pub fn games(&self) -> &[GameRecord] {
        &self.games
    }

    pub fn find_adjourned(&self, file: &EventFile, id: u64, fixture: &Fixture) -> Option<Adjourned> {
        let new_game = Game::new(file.variant(fixture.stage));
        let wanted = with_stage(fixture.stage, GameRecord::of(id, &new_game, file.names(fixture.players)));
        self.adjourned.iter().find(|saved| saved.is_same_game(&wanted)).cloned()
    }

    pub fn save_adjourned(&mut self, stage: Stage, refereed: &RefereedGame) -> Result<()> {
        let game = with_stage(stage, refereed.record());
        let clocks = refereed.clocks.map(|clock| Some(clock?.left().as_secs_f64()));
        self.adjourned.retain(|saved| !saved.is_same_game(&game));
        self.adjourned.push(Adjourned { game, clocks });
        adjourned::write(&self.folder, &self.adjourned)
    }

    pub fn save_finished(&mut self, stage: Stage, refereed: &RefereedGame) -> Result<GameRecord> {
        let record = with_stage(stage, refereed.record());
        let journal = self.journal.as_mut().context("the event's folder is not open")?;
        journal.append(&record)?;
        journal.sync()?;
        self.games.push(record.clone());
        self.adjourned.retain(|saved| !saved.is_same_game(&record));
        adjourned::write(&self.folder, &self.adjourned)?;
        Ok(record)
    }
}

fn with_stage(stage: Stage, record: GameRecord) -> GameRecord {
    GameRecord { stage: Some(stage.name().to_owned()), ..record }
}
