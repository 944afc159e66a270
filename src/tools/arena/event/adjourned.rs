//! `adjourned.json`, which holds the games of an event that are begun but not finished.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::stage::Stage;
use crate::record::jsonl::{GameRecord, parse_versioned};
use crate::tools::arena::referee::RefereedGame;
use crate::tools::files::{self, display_path};

const FILE_NAME: &str = "adjourned.json";
const FORMAT: u32 = 1;

/// Stored times are capped, so that adding to them cannot overflow.
const MAX_SECONDS: f64 = 1e9;

#[derive(Serialize, Deserialize)]
struct AdjournedFile {
    format: u32,
    /// There can be several, because a change to the event's file may put another game first.
    games: Vec<Adjourned>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Adjourned {
    pub game: GameRecord,
    /// The seconds left on each player's clock, if the player has one.
    pub clocks: [Option<f64>; 2],
}

impl Adjourned {
    /// A pool game is identified by its players alone, because its id changes when a player is added.
    pub fn is_same_game(&self, other: &GameRecord) -> bool {
        let game = &self.game;
        game.stage == other.stage
            && game.variant == other.variant
            && other.players.iter().all(|name| game.players.contains(name))
            && (game.id == other.id || Stage::of_game(game) == Some(Stage::Pool))
    }

    /// Puts the saved moves and clocks into a game that has not started yet.
    pub fn restore(&self, refereed: &mut RefereedGame) -> Result<()> {
        let duration = |seconds: f64| Duration::try_from_secs_f64(seconds.min(MAX_SECONDS));
        let mut restore = || -> Result<()> {
            refereed.game = self.game.game()?;
            refereed.thinking = self.game.thinking.clone();
            for side in 0..2 {
                refereed.time_used[side] = duration(self.game.seconds[side])?;
                if let (Some(clock), Some(seconds_left)) = (&mut refereed.clocks[side], self.clocks[side]) {
                    clock.set(duration(seconds_left)?, 0);
                }
            }
            Ok(())
        };
        restore().with_context(|| format!("{FILE_NAME} is damaged"))
    }
}

pub fn read(folder: &Path) -> Result<Vec<Adjourned>> {
    let path = folder.join(FILE_NAME);
    let read = || match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        bytes => parse_versioned::<AdjournedFile>(&bytes?, FORMAT).map(|saved| saved.games),
    };
    read().with_context(|| format!("cannot read {}", display_path(&path)))
}

pub fn write(folder: &Path, games: &[Adjourned]) -> Result<()> {
    let path = folder.join(FILE_NAME);
    if games.is_empty() {
        // A file that cannot be removed is harmless, because its games are finished and are never looked up again.
        let _ = fs::remove_file(path);
        return Ok(());
    }
    let saved = AdjournedFile { format: FORMAT, games: games.to_vec() };
    files::write_atomically(&path, (serde_json::to_string(&saved)? + "\n").as_bytes())
}
