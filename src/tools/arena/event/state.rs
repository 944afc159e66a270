//! The state of an event: its games, their results so far, and the standings.

use std::path::Path;

use anyhow::Result;

use super::file::EventFile;
use super::final_stage::FinalStage;
use super::fixture::Fixture;
use super::pool;
use super::ranking::{self, PlayerStanding};
use super::stage::Stage;
use super::store::EventStore;
use crate::record::jsonl::GameRecord;

pub struct EventState {
    pub(super) pool: Vec<Fixture>,
    /// The pool's players in rank order.
    pub(super) standings: Vec<PlayerStanding>,
    /// `None` until the pool is complete.
    pub(super) final_stage: Option<FinalStage>,
    /// Results of the final that no longer count, because an earlier result was overruled.
    pub(super) set_aside: Vec<Fixture>,
}

impl EventState {
    pub(super) fn new(file: &EventFile, played: &[GameRecord]) -> Result<Self> {
        let played_in = |stage: Stage| -> Vec<&GameRecord> {
            played.iter().filter(|record| Stage::of_game(record) == Some(stage)).collect()
        };
        let pool = pool::fixtures(file, &played_in(Stage::Pool))?;
        let standings = ranking::standings(file, &pool);
        if pool.iter().any(|fixture| fixture.outcome.is_none()) {
            FinalStage::check_not_begun(file, &played_in(Stage::Final))?;
            return Ok(Self { pool, standings, final_stage: None, set_aside: Vec::new() });
        }
        let ranking = standings.iter().map(|standing| standing.player).collect();
        let (final_stage, set_aside) = FinalStage::new(file, ranking, &played_in(Stage::Final))?;
        Ok(Self { pool, standings, final_stage: Some(final_stage), set_aside })
    }

    /// The pool's games, and then the final's rounds so far. A game's position in this order is its id.
    pub(super) fn fixtures(&self) -> impl Iterator<Item = &Fixture> {
        self.pool.iter().chain(self.final_stage.iter().flat_map(|final_stage| &final_stage.rounds))
    }

    /// The id and the fixture of the next game to play.
    pub(super) fn next_game(&self) -> Option<(u64, &Fixture)> {
        (0..).zip(self.fixtures()).find(|(_, fixture)| fixture.outcome.is_none())
    }
}

/// Reads an event's state, and its stored games under the players' current names. Nothing is played or written.
pub fn load(file: &EventFile, folder: &Path) -> Result<(EventState, Vec<GameRecord>)> {
    let store = EventStore::read(folder, file)?;
    let state = EventState::new(file, store.games())?;
    let mut games = store.games().to_vec();
    for game in &mut games {
        game.players = file.names(file.players_of(game)?);
    }
    Ok((state, games))
}
