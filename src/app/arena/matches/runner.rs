//! Playing a match: workers take the next game that is due, each with engines of its own.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::folder::{self, Plan};
use super::openings::Openings;
use super::schedule::{Fixture, Schedule};
use crate::app::arena::engines::client::Contestant;
pub use crate::app::arena::engines::client::check_dialect;
use crate::app::arena::engines::exchange_log::ExchangeLog;
use crate::app::arena::interruption;
use crate::app::arena::journal::Journal;
use crate::app::arena::referee::{Bout, Player};
use crate::app::arena::results::summary;
use crate::app::arena::results::tally::Tally;
use crate::engine::Variant;
use crate::game::Side;
use crate::record::jsonl::GameRecord;
use crate::support::text::printable;

pub struct Match<'a> {
    pub plan: &'a Plan,
    pub variant: &'static Variant,
    pub openings: &'a Openings,
    pub log: Option<Arc<ExchangeLog>>,
    pub concurrency: usize,
    pub folder: Option<&'a Path>,
    pub allows_changed_engines: bool,
}

/// What the workers share.
struct Desk<'a> {
    due: Box<dyn Iterator<Item = u64> + Send + 'a>,
    tally: Tally,
    journal: Option<Journal>,
    bar: ProgressBar,
    has_failed: bool,
}

fn lock<'a, 'b>(desk: &'a Mutex<Desk<'b>>) -> MutexGuard<'a, Desk<'b>> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Match<'_> {
    /// Plays the games that are still due, until they are done, the SPRT decides, or an interruption.
    pub fn run(&self) -> Result<Tally> {
        // Whatever an engine cannot do is found out before the folder is touched.
        self.contestants().into_iter().try_for_each(|mut contestant| contestant.sit_down(Side::First, 0))?;

        let (plan, schedule) = (self.plan, self.plan.schedule());
        let mut tally = Tally::default();
        tally.sprt = plan.sprt;
        plan.engines.iter().for_each(|engine| _ = tally.enrol(&engine.name));
        let mut played = HashSet::new();
        let recall = |record: GameRecord| {
            plan.check(&schedule, &record)?;
            ensure!(played.insert(record.id), "game {} is there twice", record.id);
            tally.add(0, &record)
        };
        let journal =
            self.folder.map(|folder| folder::open(folder, plan, self.allows_changed_engines, recall)).transpose()?;

        let due = || schedule.ids().filter(|&id| plan.shard.holds(id) && !played.contains(&id));
        let bar = crate::app::terminal::progress::bar((due().count() + played.len()) as u64)
            .with_position(played.len() as u64);
        bar.reset_eta();
        let desk = Mutex::new(Desk { due: Box::new(due()), tally, journal, bar, has_failed: false });
        let worked = crate::support::threads::run_all(self.concurrency, |_| {
            self.work(&schedule, &desk).inspect_err(|_| lock(&desk).has_failed = true)
        });

        let mut desk = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        desk.bar.finish_and_clear();
        worked?;
        desk.journal.iter_mut().try_for_each(Journal::sync)?;
        Ok(desk.tally)
    }

    fn contestants(&self) -> Vec<Contestant> {
        self.plan.engines.iter().map(|entrant| Contestant::new(entrant, self.variant, self.log.clone())).collect()
    }

    fn work(&self, schedule: &Schedule, desk: &Mutex<Desk>) -> Result<()> {
        let mut contestants = self.contestants();
        let next_game = || lock(desk).next_game().and_then(|id| Some((id, schedule.fixture(id)?)));
        while let Some((id, Fixture { engines, opening })) = next_game() {
            let [first, second] = contestants.get_disjoint_mut(engines)?;
            let players: [&mut dyn Player; 2] = [first, second];
            let mut bout = Bout::new(id, self.openings.game(opening, self.variant), &players);
            let played = bout.play(players, self.plan.seed, |_| Ok(()));
            // An interruption kills the engines, which is no fault of theirs.
            if interruption::has_come() {
                break;
            }
            played?;
            lock(desk).hand_in(&bout.record())?;
            self.log.iter().try_for_each(|log| log.check())?;
        }
        Ok(())
    }
}

impl Desk<'_> {
    fn next_game(&mut self) -> Option<u64> {
        if self.has_failed || self.tally.decision.is_some() || interruption::has_come() {
            None
        } else {
            self.due.next()
        }
    }

    fn hand_in(&mut self, record: &GameRecord) -> Result<()> {
        if let Some(Err(error)) = self.journal.as_mut().map(|journal| journal.append(record)) {
            (self.journal, self.has_failed) = (None, true);
            return Err(error);
        }
        self.tally.add(0, record)?;
        if let (Some(fault), Some(winner)) = (&record.fault, record.winning_side()?) {
            let loser = printable(&record.players[winner.opponent().index()]);
            self.bar.suspend(|| {
                crate::app::terminal::progress::note(&format!("game {}: {loser} forfeits: {fault}", record.id))
            });
        }
        if !self.bar.is_hidden() {
            self.bar.set_message(summary::running_score(&self.tally));
            self.bar.inc(1);
        }
        Ok(())
    }
}
