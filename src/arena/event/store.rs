//! An event's folder: finished games in `games.jsonl`, and the one under way in `adjourned.json`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{EventFile, Fixture, Stage};
use crate::arena::journal::{self, Claim, Journal};
use crate::arena::referee::Bout;
use crate::files::{self, shown};
use crate::record::jsonl::{GameRecord, parse_versioned};

const ADJOURNED: &str = "adjourned.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Adjourned {
    format: u32,
    pub game: GameRecord,
    /// The seconds left on each player's clock, if it has one.
    clocks: [Option<f64>; 2],
}

impl Adjourned {
    pub fn restore(&self, bout: &mut Bout) -> Result<()> {
        let mut restore = || -> Result<()> {
            bout.game = self.game.game()?;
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

pub struct Store {
    folder: PathBuf,
    games: Vec<GameRecord>,
    /// `None` until there is something to write: only looking at an event leaves no trace.
    journal: Option<Journal>,
}

/// Collects stored games, checking that each belongs to the event.
fn collector<'a>(games: &'a mut Vec<GameRecord>, file: &'a EventFile) -> impl FnMut(GameRecord) -> Result<()> + 'a {
    |record| {
        let stage = [Stage::Pool, Stage::Final].into_iter().find(|stage| record.stage.as_deref() == Some(stage.name()));
        let variant = file.variant(stage.context("this game is not of an event")?).name;
        ensure!(record.variant == variant, "this game is not of {variant}, as {} now asks", file.name);
        let [first, second] = file.numbers_of(&record)?;
        ensure!(first != second, "both players have the same name");
        record.winning_side()?;
        games.push(record);
        Ok(())
    }
}

impl Store {
    pub fn read(folder: &Path, file: &EventFile) -> Result<Self> {
        let mut games = Vec::new();
        journal::read(&folder.join(journal::FILE_NAME), collector(&mut games, file))?;
        Ok(Self { folder: folder.to_owned(), games, journal: None })
    }

    /// Takes the folder for writing, and reads it again, as another runner may just have left it.
    pub fn claim(&mut self, file: &EventFile) -> Result<()> {
        self.games.clear();
        self.journal = Some(Journal::open(Claim::new(&self.folder)?, collector(&mut self.games, file))?);
        Ok(())
    }

    pub fn games(&self) -> &[GameRecord] {
        &self.games
    }

    /// The saved beginning of this game, if there is one.
    pub fn adjourned(&self, file: &EventFile, id: u64, fixture: &Fixture) -> Result<Option<Adjourned>> {
        let path = self.folder.join(ADJOURNED);
        let saved: Adjourned = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes
                .map_err(Into::into)
                .and_then(|bytes| parse_versioned(&bytes, FORMAT))
                .with_context(|| format!("cannot read {}", shown(&path)))?,
        };
        let is_this_game = saved.game.stage.as_deref() == Some(fixture.stage.name())
            && (fixture.stage == Stage::Pool || saved.game.id == id)
            && saved.game.variant == file.variant(fixture.stage).name
            && file
                .numbers_of(&saved.game)
                .is_ok_and(|players| players[0] != players[1] && fixture.is_between(players));
        Ok(is_this_game.then_some(saved))
    }

    pub fn save_adjourned(&self, stage: Stage, bout: &Bout) -> Result<()> {
        let clocks = bout.clocks.map(|clock| Some(clock?.left().as_secs_f64()));
        let saved = Adjourned { format: FORMAT, game: record(stage, bout), clocks };
        files::replace(&self.folder.join(ADJOURNED), (serde_json::to_string(&saved)? + "\n").as_bytes())
    }

    pub fn save_finished(&mut self, stage: Stage, bout: &Bout) -> Result<GameRecord> {
        let (record, journal) = (record(stage, bout), self.journal.as_mut().context("the event's folder is not open")?);
        journal.append(&record)?;
        journal.sync()?;
        // One that is left behind belongs to no game that is still due.
        let _ = fs::remove_file(self.folder.join(ADJOURNED));
        self.games.push(record.clone());
        Ok(record)
    }
}

fn record(stage: Stage, bout: &Bout) -> GameRecord {
    GameRecord { stage: Some(stage.name().to_owned()), ..bout.record() }
}
