//! Plays a match. Each worker thread has its own engine processes, and takes the next unplayed game in turn.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::folder;
use super::plan::Plan;
use super::schedule::{Schedule, ScheduledGame};
use crate::engine::Variant;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::support::text::printable;
use crate::tools::arena::engines::exchange_log::ExchangeLog;
use crate::tools::arena::engines::player::EnginePlayer;
use crate::tools::arena::engines::time_usage::TimeUsage;
use crate::tools::arena::interrupt;
use crate::tools::arena::journal::{self, FolderLock, Inconsistencies, Journal};
use crate::tools::arena::openings::Openings;
use crate::tools::arena::referee::adjudication::Adjudicator;
use crate::tools::arena::referee::fault::Fault;
use crate::tools::arena::referee::{Player, RefereedGame};
use crate::tools::arena::results::summary;
use crate::tools::arena::results::tally::Tally;
use crate::tools::terminal::progress::{self, note};

pub struct Match<'a> {
    pub plan: Plan,
    pub variant: &'static Variant,
    pub openings: Mutex<Openings>,
    pub log: Option<Arc<ExchangeLog>>,
    pub concurrency: usize,
    pub folder: Option<&'a Path>,
    pub allows_changed_engines: bool,
}

/// The state that the workers share.
struct SharedState<'a> {
    /// The ids of the games that no worker has taken yet.
    queue: Box<dyn Iterator<Item = u64> + Send + 'a>,
    tally: Tally,
    /// Indexed by engine.
    time_usage: Vec<TimeUsage>,
    journal: Option<Journal>,
    bar: ProgressBar,
    /// The names of the engines that have had a hint.
    advised_engines: HashSet<String>,
    has_warned_of_duplicates: bool,
    has_failed: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Match<'_> {
    /// Plays until every game is done, the SPRT has decided, or the run is interrupted.
    pub fn run(mut self) -> Result<Tally> {
        let time_usage = self.check_setup()?;
        let mut folder_lock = None;
        if let Some(folder) = self.folder {
            let (lock, plan) = folder::lock(folder, self.plan, self.allows_changed_engines)?;
            folder_lock = Some(lock);
            self.plan = plan;
        }
        let plan = &self.plan;
        let schedule = plan.schedule();
        let mut tally = Tally::default();
        tally.sprt = plan.sprt;
        for engine in &plan.engines {
            tally.register(&engine.name);
        }
        let mut played = HashSet::new();
        let journal = match folder_lock {
            Some(lock) => Some(self.load_stored_games(lock, &schedule, &mut tally, &mut played)?),
            None => None,
        };

        let unplayed = || schedule.ids().filter(|&id| plan.shard.holds(id) && !played.contains(&id));
        let bar = progress::bar((unplayed().count() + played.len()) as u64).with_position(played.len() as u64);
        bar.reset_eta();
        let queue = Box::new(unplayed());
        let shared = Mutex::new(SharedState {
            queue,
            tally,
            time_usage,
            journal,
            bar,
            advised_engines: HashSet::new(),
            has_warned_of_duplicates: false,
            has_failed: false,
        });
        let result = crate::support::threads::run_all(self.concurrency, |_| {
            self.run_worker(&schedule, &shared).inspect_err(|_| lock(&shared).has_failed = true)
        });

        let mut shared = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        shared.bar.finish_and_clear();
        result?;
        if let Some(journal) = &mut shared.journal {
            journal.sync()?;
        }
        Ok(shared.tally)
    }

    /// Tries each engine and the adjudicator, so that a mistake in the settings shows before the folder is touched.
    ///
    /// Returns each engine's use of time.
    fn check_setup(&self) -> Result<Vec<TimeUsage>> {
        let custom_start = lock(&self.openings).find_custom_start(Schedule::openings_for(self.plan.games))?;
        let mut warned = Vec::new();
        let mut time_usage = Vec::new();
        for engine in self.new_players() {
            time_usage.push(TimeUsage::new(engine.trial_run(custom_start.as_ref(), &mut warned)?));
        }
        self.new_adjudicator()?;
        Ok(time_usage)
    }

    /// Adds the folder's games to `tally` and their ids to `played`, and opens the journal for more.
    fn load_stored_games(
        &self,
        lock: FolderLock,
        schedule: &Schedule,
        tally: &mut Tally,
        played: &mut HashSet<u64>,
    ) -> Result<Journal> {
        let path = lock.folder.join(journal::FILE_NAME);
        let mut inconsistencies = Inconsistencies::default();
        let journal = folder::open(lock, &self.plan, |record, line| {
            self.plan.check_game(schedule, &record)?;
            ensure!(played.insert(record.id), "game {} is there twice", record.id);
            inconsistencies.check(&record, &path, line);
            tally.add(0, &record)
        })?;
        for warning in inconsistencies.into_warnings() {
            note(&warning);
        }
        Ok(journal)
    }

    fn new_players(&self) -> Vec<EnginePlayer> {
        self.plan.engines.iter().map(|config| EnginePlayer::new(config, self.variant, self.log.clone())).collect()
    }

    fn new_adjudicator(&self) -> Result<Option<Adjudicator<'_>>> {
        self.plan.adjudication.as_ref().map(|rules| Adjudicator::new(rules, self.variant)).transpose()
    }

    fn run_worker(&self, schedule: &Schedule, shared: &Mutex<SharedState>) -> Result<()> {
        let mut engine_players = self.new_players();
        let mut adjudicator = self.new_adjudicator()?;
        let report = |text: &str| {
            if let Some(log) = &self.log {
                log.record("referee", '*', text);
            }
            lock(shared).note(text);
        };
        loop {
            let Some(id) = lock(shared).next_game() else { break };
            let Some(ScheduledGame { engines, opening }) = schedule.game(id) else { break };
            let Some(start) = lock(&self.openings).game(opening)? else {
                // An SPRT simply ends when its openings run out.
                ensure!(
                    self.plan.sprt.is_some(),
                    "there are too few level openings for so many games; take more plies, or add --repeat-openings"
                );
                break;
            };
            let [first, second] = engine_players.get_disjoint_mut(engines)?;
            let players: [&mut dyn Player; 2] = [first, second];
            let mut refereed = RefereedGame::new(id, start, &players);
            let result = refereed.play(players, self.plan.seed, adjudicator.as_mut(), |_| Ok(()), report);
            // An interrupt kills the engines, so neither an error nor a result can be trusted after it.
            if interrupt::is_requested() {
                break;
            }
            result?;
            self.finish_game(&refereed, engines, shared)?;
            let loser = &engine_players[engines[refereed.game.mover().index()]];
            if refereed.fault.as_ref().is_some_and(|fault| *fault != Fault::Resign) {
                lock(shared).give_hint(loser);
            }
        }
        Ok(())
    }

    /// Stores and counts a finished game, and prints any warnings about it.
    fn finish_game(&self, refereed: &RefereedGame, engines: [usize; 2], shared: &Mutex<SharedState>) -> Result<()> {
        let record = refereed.record();
        let mut shared = lock(shared);
        shared.add_game(&record)?;

        let forfeit = record.fault.as_ref().map(|fault| {
            let loser = &refereed.names[refereed.game.mover().index()];
            format!("game {}: {} forfeits: {fault}", refereed.id, printable(loser))
        });
        if let Some(forfeit) = &forfeit {
            shared.note(forfeit);
        }
        for side in Side::BOTH {
            let engine = engines[side.index()];
            let (moves, time) = (refereed.moves_made(side), refereed.time_used[side.index()]);
            if let Some(warning) = shared.time_usage[engine].add_game(&self.plan.engines[engine], moves, time) {
                shared.note(&warning);
            }
        }

        let Some(log) = &self.log else { return Ok(()) };
        if let Some(forfeit) = &forfeit {
            log.record("referee", '*', forfeit);
        }
        log.record("referee", '*', &result_line(&record));
        log.check()
    }
}

fn result_line(record: &GameRecord) -> String {
    let [first, second] = &record.players;
    let [first_score, second_score] = record.score;
    let winner = record.winner.as_deref().unwrap_or_default();
    let reason = record.reason.as_deref().unwrap_or_default();
    format!("game {} ends: {first} {first_score}-{second_score} {second}, winner {winner}, {reason}", record.id)
}

impl SharedState<'_> {
    fn next_game(&mut self) -> Option<u64> {
        if self.has_failed || self.tally.sprt_decision.is_some() || interrupt::is_requested() {
            return None;
        }
        self.queue.next()
    }

    fn add_game(&mut self, record: &GameRecord) -> Result<()> {
        if let Some(journal) = &mut self.journal
            && let Err(error) = journal.append(record)
        {
            // The file may now end in half a line, so no other worker may append to it.
            self.journal = None;
            self.has_failed = true;
            return Err(error);
        }
        self.tally.add(0, record)?;
        if self.tally.duplicates.are_many(self.tally.games()) && !self.has_warned_of_duplicates {
            self.has_warned_of_duplicates = true;
            for text in self.tally.duplicates.notes() {
                self.note(&format!("warning: after {} games: {text}", self.tally.games()));
            }
        }
        if !self.bar.is_hidden() {
            self.bar.set_message(summary::running_score(&self.tally));
            self.bar.inc(1);
        }
        Ok(())
    }

    /// After an engine's first forfeit, says what its author can do.
    fn give_hint(&mut self, engine: &EnginePlayer) {
        if engine.config().cmd.is_some() && self.advised_engines.insert(engine.name().to_owned()) {
            let advice = engine.advice().map(|advice| format!("{advice} ")).unwrap_or_default();
            self.note(&format!("hint: {advice}For details, run `sowflip check` with this engine's keys."));
        }
    }

    /// Prints a message without disturbing the progress bar.
    fn note(&self, text: &str) {
        self.bar.suspend(|| note(text));
    }
}
