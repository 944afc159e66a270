//! An event: a pool of all against all, then a final between the top two.
//!
//! Where it stands is worked out afresh each time from two things: the organiser's file, with
//! the results typed into it, and the games that were played here.

mod file;
mod finale;
pub mod page;
mod person;
mod pool;
pub mod print;
mod store;

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::engines::client::Contestant;
use super::interruption;
use super::referee::{Bout, Player};
use crate::app::terminal::console::Console;
use crate::app::terminal::progress::note;
use crate::engine::Game;
use crate::game::Side;
use crate::record::jsonl::GameRecord;
use crate::support::text::{printable, quote};
pub use file::EventFile;
use finale::Finale;
use person::Person;
use store::Store;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Pool,
    Final,
}

impl Stage {
    pub fn name(self) -> &'static str {
        ["pool", "final"][self as usize]
    }
}

/// How a game ended, in the order of its fixture's players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    score: [u8; 2],
    winner: Option<Side>,
    forfeit: Option<String>,
}

impl Outcome {
    fn half_points(&self, side: Side) -> u32 {
        self.winner.map_or(1, |winner| 2 * u32::from(winner == side))
    }
}

#[derive(Clone, Debug)]
pub struct Fixture {
    stage: Stage,
    /// By number, the one who starts first.
    players: [usize; 2],
    /// False for a result that was typed in without saying who started.
    is_order_known: bool,
    outcome: Option<Outcome>,
}

impl Fixture {
    fn new(stage: Stage, players: [usize; 2]) -> Self {
        Self { stage, players, is_order_known: true, outcome: None }
    }

    fn side_of(&self, player: usize) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.players[side.index()] == player)
    }

    fn is_between(&self, players: [usize; 2]) -> bool {
        players.into_iter().all(|player| self.side_of(player).is_some())
    }

    /// A player's half points and discs from this game.
    fn yield_for(&self, player: usize) -> (u32, u32) {
        let played = self.side_of(player).zip(self.outcome.as_ref());
        played.map_or((0, 0), |(side, outcome)| (outcome.half_points(side), outcome.score[side.index()].into()))
    }

    /// Takes the result of a game that was played here, between this fixture's players.
    fn take_played(&mut self, file: &EventFile, record: &GameRecord) -> Result<()> {
        self.players = file.numbers_of(record)?;
        let outcome = Outcome {
            score: record.score,
            winner: record.winning_side()?,
            forfeit: record.fault.as_ref().and(record.reason.clone()),
        };
        ensure!(
            self.outcome.replace(outcome).is_none(),
            "a game between {} and {} is stored twice",
            quote(&record.players[0]),
            quote(&record.players[1])
        );
        Ok(())
    }

    /// Takes a score that was typed in for `players`, who are this fixture's in either order.
    fn take_typed(&mut self, players: [usize; 2], score: [u8; 2]) -> Result<()> {
        let score = if players == self.players { score } else { [score[1], score[0]] };
        match &self.outcome {
            Some(played) if played.score != score => {
                bail!("this game was played here, and ended {}-{}", played.score[0], played.score[1])
            }
            Some(_) => {}
            None => self.outcome = Some(Outcome { score, winner: Side::leading(score), forfeit: None }),
        }
        Ok(())
    }
}

/// Where an event stands.
pub struct Standing {
    pool: Vec<Fixture>,
    table: Vec<pool::Row>,
    /// `None` until the pool is complete.
    finale: Option<Finale>,
}

impl Standing {
    fn of(file: &EventFile, played: &[GameRecord]) -> Result<Self> {
        let of_stage = |stage: Stage| {
            played.iter().filter(move |record| record.stage.as_deref() == Some(stage.name())).collect::<Vec<_>>()
        };
        let pool = pool::fixtures(file, &of_stage(Stage::Pool))?;
        let table = pool::table(file, &pool);
        let finalists =
            pool.iter().all(|fixture| fixture.outcome.is_some()).then(|| [table[0].player, table[1].player]);
        Ok(Self { pool, table, finale: Finale::of(file, finalists, &of_stage(Stage::Final))? })
    }

    /// The next game to play, and its number in the event.
    fn due(&self) -> Option<(u64, &Fixture)> {
        let rounds = self.finale.iter().flat_map(|finale| &finale.rounds);
        (0..).zip(self.pool.iter().chain(rounds)).find(|(_, fixture)| fixture.outcome.is_none())
    }
}

/// Plays the games that are due, as far as that can be done. People need a `console`.
pub fn run(file: &EventFile, folder: &Path, console: Option<Console>) -> Result<Standing> {
    let console = console.map(RefCell::new);
    let mut store = Store::read(folder, file)?;
    let mut has_checked_engines = false;
    loop {
        let standing = Standing::of(file, store.games())?;
        let Some((id, fixture)) = standing.due() else { return Ok(standing) };
        let title = print::title(file, &standing, id);
        if console.is_none() && fixture.players.iter().any(|&player| file.players[player].engine.is_none()) {
            note(&format!(
                "waiting for {title}. It needs a person: run this in a terminal, or enter its result in {}",
                file.name
            ));
            return Ok(standing);
        }
        if !std::mem::replace(&mut has_checked_engines, true) {
            check_engines(file)?;
            store.claim(file)?;
            continue;
        }
        note(&title);
        if !play(file, id, fixture, &mut store, console.as_ref())? {
            note("The event is saved; the same command resumes it.");
            return Ok(standing);
        }
    }
}

/// Any engine may reach the final, so each must be able to play both stages.
fn check_engines(file: &EventFile) -> Result<()> {
    let mut warned = Vec::new();
    for entrant in file.players.iter().filter_map(|player| player.engine.as_ref()) {
        for stage in [Stage::Pool, Stage::Final] {
            Contestant::new(entrant, file.variant(stage), None).audition(None, &mut warned)?;
        }
    }
    Ok(())
}

/// Plays one game, saving it after every move; false if it was left unfinished.
fn play(
    file: &EventFile,
    id: u64,
    fixture: &Fixture,
    store: &mut Store,
    console: Option<&RefCell<Console>>,
) -> Result<bool> {
    let (stage, variant) = (fixture.stage, file.variant(fixture.stage));
    let adjourned = store.adjourned(file, id, fixture);
    let numbers = adjourned.as_ref().map_or(Ok(fixture.players), |saved| file.numbers_of(&saved.game))?;
    let audience = console.filter(|_| numbers.iter().any(|&number| file.players[number].engine.is_none()));
    let [mut first, mut second] = numbers.map(|number| -> Box<dyn Player> {
        match &file.players[number].engine {
            Some(entrant) => Box::new(Contestant::new(entrant, variant, None)),
            None => Box::new(Person { name: &file.players[number].name, console }),
        }
    });
    let players: [&mut dyn Player; 2] = [&mut *first, &mut *second];
    let mut bout = Bout::new(id, Game::new(variant), &players);
    adjourned.iter().try_for_each(|saved| saved.restore(&mut bout))?;

    let played = bout.play(players, file.seed, None, |bout| {
        store.save_adjourned(stage, bout)?;
        audience.iter().try_for_each(|console| console.borrow_mut().announce(&bout.game))
    });
    if interruption::has_come() {
        return Ok(false);
    }
    played?;
    if bout.is_finished() {
        audience.iter().try_for_each(|console| console.borrow_mut().show_board(&bout.game))?;
        let record = store.save_finished(stage, &bout)?;
        let fault = record
            .fault
            .as_ref()
            .map(|fault| format!(" ({} forfeits: {fault})", bout.names[bout.game.mover().index()]));
        note(&printable(&format!("  {}-{}{}", record.score[0], record.score[1], fault.unwrap_or_default())));
    }
    Ok(bout.is_finished())
}
