//! Playing a match: workers take the next game that is due, each with engines of its own.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use super::folder;
use super::openings::Openings;
use super::plan::Plan;
use super::schedule::{Fixture, Schedule};
use crate::engine::Variant;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::support::text::printable;
use crate::tools::arena::engines::client::Contestant;
pub use crate::tools::arena::engines::client::check_dialect;
use crate::tools::arena::engines::exchange_log::ExchangeLog;
use crate::tools::arena::engines::pace::Pace;
use crate::tools::arena::interruption;
use crate::tools::arena::journal::{self, Claim, Doubts, Journal};
use crate::tools::arena::referee::adjudication::Judge;
use crate::tools::arena::referee::{Bout, Player};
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

/// What the workers share.
struct Desk<'a> {
    due: Box<dyn Iterator<Item = u64> + Send + 'a>,
    tally: Tally,
    /// For each engine.
    paces: Vec<Pace>,
    journal: Option<Journal>,
    bar: ProgressBar,
    has_failed: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Match<'_> {
    /// Plays the games that are still due, until they are done, the SPRT decides, or an interruption.
    pub fn run(mut self) -> Result<Tally> {
        self.audition()?;
        let mut claim = None;
        if let Some(folder) = self.folder {
            let (claimed, plan) = folder::claim(folder, self.plan, self.allows_changed_engines)?;
            (claim, self.plan) = (Some(claimed), plan);
        }
        let (plan, schedule) = (&self.plan, self.plan.schedule());
        let (mut tally, mut played) = (Tally::default(), HashSet::new());
        tally.sprt = plan.sprt;
        plan.engines.iter().for_each(|engine| _ = tally.enrol(&engine.name));
        let journal = claim.map(|claim| self.recall(claim, &schedule, &mut tally, &mut played)).transpose()?;

        let due = || schedule.ids().filter(|&id| plan.shard.holds(id) && !played.contains(&id));
        let bar = progress::bar((due().count() + played.len()) as u64).with_position(played.len() as u64);
        bar.reset_eta();
        let paces = vec![Pace::default(); plan.engines.len()];
        let desk = Mutex::new(Desk { due: Box::new(due()), tally, paces, journal, bar, has_failed: false });
        let worked = crate::support::threads::run_all(self.concurrency, |_| {
            self.work(&schedule, &desk).inspect_err(|_| lock(&desk).has_failed = true)
        });

        let mut desk = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        desk.bar.finish_and_clear();
        worked?;
        desk.journal.iter_mut().try_for_each(Journal::sync)?;
        Ok(desk.tally)
    }

    /// Whatever an engine or the judge cannot do is found out before the folder is touched.
    fn audition(&self) -> Result<()> {
        let (set_up, mut warned) =
            (lock(&self.openings).any_set_up(Schedule::openings_for(self.plan.games))?, Vec::new());
        self.contestants().into_iter().try_for_each(|contestant| contestant.audition(set_up.as_ref(), &mut warned))?;
        self.judge().map(drop)
    }

    /// Counts the games that the folder has already.
    fn recall(
        &self,
        claim: Claim,
        schedule: &Schedule,
        tally: &mut Tally,
        played: &mut HashSet<u64>,
    ) -> Result<Journal> {
        let (path, mut doubts) = (claim.folder.join(journal::FILE_NAME), Doubts::default());
        let journal = folder::open(claim, &self.plan, |record, line| {
            self.plan.check(schedule, &record)?;
            ensure!(played.insert(record.id), "game {} is there twice", record.id);
            doubts.check(&record, &path, line);
            tally.add(0, &record)
        })?;
        doubts.notes().iter().for_each(|text| note(text));
        Ok(journal)
    }

    fn contestants(&self) -> Vec<Contestant> {
        self.plan.engines.iter().map(|entrant| Contestant::new(entrant, self.variant, self.log.clone())).collect()
    }

    fn judge(&self) -> Result<Option<Judge<'_>>> {
        self.plan.adjudication.as_ref().map(|rules| Judge::new(rules, self.variant)).transpose()
    }

    fn work(&self, schedule: &Schedule, desk: &Mutex<Desk>) -> Result<()> {
        let (mut contestants, mut judge) = (self.contestants(), self.judge()?);
        let next_game = || lock(desk).next_game().and_then(|id| Some((id, schedule.fixture(id)?)));
        while let Some((id, Fixture { engines, opening })) = next_game() {
            let Some(game) = lock(&self.openings).game(opening)? else {
                ensure!(
                    self.plan.sprt.is_some(),
                    "there are too few level openings for so many games; take more plies"
                );
                break;
            };
            let [first, second] = contestants.get_disjoint_mut(engines)?;
            let players: [&mut dyn Player; 2] = [first, second];
            let mut bout = Bout::new(id, game, &players);
            let tell = |text: &str| {
                self.log.iter().for_each(|log| log.record("referee", '*', text));
                lock(desk).bar.suspend(|| note(text));
            };
            let played = bout.play(players, self.plan.seed, judge.as_mut(), |_| Ok(()), tell);
            // An interruption kills the engines, which is no fault of theirs.
            if interruption::has_come() {
                break;
            }
            played?;
            self.hand_in(&bout, engines, desk)?;
        }
        Ok(())
    }

    fn hand_in(&self, bout: &Bout, engines: [usize; 2], desk: &Mutex<Desk>) -> Result<()> {
        let (record, mut desk) = (bout.record(), lock(desk));
        desk.count(&record)?;
        let loser = &bout.names[bout.game.mover().index()];
        let forfeit =
            record.fault.as_ref().map(|fault| format!("game {}: {} forfeits: {fault}", bout.id, printable(loser)));
        let hurries = Side::BOTH.map(|side| {
            let engine = engines[side.index()];
            desk.paces[engine].add(&self.plan.engines[engine], bout.moves_made(side), bout.spent[side.index()])
        });
        forfeit.iter().chain(hurries.iter().flatten()).for_each(|text| desk.bar.suspend(|| note(text)));

        let Some(log) = &self.log else { return Ok(()) };
        let ([first, second], [own, other]) = (&record.players, record.score);
        let [winner, reason] = [record.winner, record.reason].map(Option::unwrap_or_default);
        let end = format!("game {} ends: {first} {own}-{other} {second}, winner {winner}, {reason}", bout.id);
        forfeit.iter().chain([&end]).for_each(|text| log.record("referee", '*', text));
        log.check()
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

    fn count(&mut self, record: &GameRecord) -> Result<()> {
        if let Some(Err(error)) = self.journal.as_mut().map(|journal| journal.append(record)) {
            (self.journal, self.has_failed) = (None, true);
            return Err(error);
        }
        self.tally.add(0, record)?;
        if !self.bar.is_hidden() {
            self.bar.set_message(summary::running_score(&self.tally));
            self.bar.inc(1);
        }
        Ok(())
    }
}
