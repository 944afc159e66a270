//! An event: a pool of all against all, then a final between the top two.
//!
//! Where it stands is worked out afresh each time from two things: the organiser's file, with
//! the results typed into it, and the games that were played here.

mod file;
mod finale;
mod fixture;
pub mod page;
mod person;
mod pool;
pub mod print;
mod ranking;
mod store;

use std::cell::RefCell;
use std::path::Path;

use anyhow::Result;

use super::engines::client::Contestant;
use super::engines::pace::Pace;
use super::interruption;
use super::referee::{Bout, Player};
use crate::engine::Game;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::support::text::printable;
use crate::tools::terminal::console::Console;
use crate::tools::terminal::progress::note;
pub use file::EventFile;
use finale::Finale;
use fixture::Fixture;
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

/// Where an event stands.
pub struct Standing {
    pool: Vec<Fixture>,
    table: Vec<ranking::Row>,
    /// `None` until the pool is complete.
    finale: Option<Finale>,
    /// Results of the final that no longer count, since an earlier one was overruled.
    set_aside: Vec<Fixture>,
}

impl Standing {
    fn of(file: &EventFile, played: &[GameRecord]) -> Result<Self> {
        let of_stage = |stage: Stage| {
            played.iter().filter(move |record| record.stage.as_deref() == Some(stage.name())).collect::<Vec<_>>()
        };
        let pool = pool::fixtures(file, &of_stage(Stage::Pool))?;
        let table = ranking::table(file, &pool);
        let ranks =
            pool.iter().all(|fixture| fixture.outcome.is_some()).then(|| table.iter().map(|row| row.player).collect());
        let (finale, set_aside) = Finale::of(file, ranks, &of_stage(Stage::Final))?;
        Ok(Self { pool, table, finale, set_aside })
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
    let mut paces = vec![Pace::default(); file.players.len()];
    loop {
        let standing = Standing::of(file, store.games())?;
        let Some((id, fixture)) = standing.due() else { return Ok(standing) };
        let title = print::title(file, &standing, id);
        if console.is_none() && fixture.players.iter().any(|&player| file.players[player].is_human) {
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
        if !play(file, id, fixture, &mut store, &mut paces, console.as_ref())? {
            note("The event is saved; the same command resumes it.");
            return Ok(standing);
        }
    }
}

/// Any engine may reach the final, so each must be able to play both stages.
fn check_engines(file: &EventFile) -> Result<()> {
    let mut warned = Vec::new();
    for engine in file.players.iter().filter(|player| !player.is_human && !player.has_withdrawn) {
        for stage in [Stage::Pool, Stage::Final] {
            Contestant::new(&engine.keys, file.variant(stage), None).audition(None, &mut warned)?;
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
    paces: &mut [Pace],
    console: Option<&RefCell<Console>>,
) -> Result<bool> {
    let (stage, variant) = (fixture.stage, file.variant(fixture.stage));
    let adjourned = store.adjourned(file, id, fixture);
    let numbers = adjourned.as_ref().map_or(Ok(fixture.players), |saved| file.numbers_of(&saved.game))?;
    let audience = console.filter(|_| numbers.iter().any(|&number| file.players[number].is_human));
    let [mut first, mut second] = numbers.map(|number| -> Box<dyn Player> {
        match &file.players[number] {
            engine if !engine.is_human => Box::new(Contestant::new(&engine.keys, variant, None)),
            person => Box::new(Person { name: person.name(), clock: file.clock_of_person(number, stage), console }),
        }
    });
    let players: [&mut dyn Player; 2] = [&mut *first, &mut *second];
    let mut bout = Bout::new(id, Game::new(variant), &players);
    adjourned.iter().try_for_each(|saved| saved.restore(&mut bout))?;

    let after_move = |bout: &Bout| {
        store.save_adjourned(stage, bout)?;
        audience.iter().try_for_each(|console| console.borrow_mut().announce(&bout.game))
    };
    let played = bout.play(players, file.seed, None, after_move, note);
    if interruption::has_come() {
        return Ok(false);
    }
    played?;
    if !bout.is_finished() && bout.clocks[bout.game.mover().index()].is_some() {
        // Leaving does not give back the time that was spent on this move.
        store.save_adjourned(stage, &bout)?;
    } else if bout.is_finished() {
        audience.iter().try_for_each(|console| console.borrow_mut().show_board(&bout.game))?;
        let record = store.save_finished(stage, &bout)?;
        let fault = record
            .fault
            .as_ref()
            .map(|fault| format!(" ({} forfeits: {fault})", bout.names[bout.game.mover().index()]));
        note(&printable(&format!("  id {id}: {}-{}{}", record.score[0], record.score[1], fault.unwrap_or_default())));
        for (side, number) in Side::BOTH.into_iter().zip(numbers) {
            let hurry = paces[number].add(&file.players[number].keys, bout.moves_made(side), bout.spent[side.index()]);
            hurry.inspect(|warning| note(warning));
        }
    }
    Ok(bout.is_finished())
}
