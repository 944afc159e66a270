//! Plays an event's games, one at a time.

use std::cell::RefCell;
use std::path::Path;

use anyhow::Result;

use super::file::EventFile;
use super::fixture::Fixture;
use super::human::HumanPlayer;
use super::print;
use super::stage::Stage;
use super::state::EventState;
use super::store::EventStore;
use crate::engine::Game;
use crate::record::jsonl::GameRecord;
use crate::rules::Side;
use crate::support::text::printable;
use crate::tools::arena::engines::player::EnginePlayer;
use crate::tools::arena::engines::time_usage::TimeUsage;
use crate::tools::arena::interrupt;
use crate::tools::arena::referee::{Player, RefereedGame};
use crate::tools::terminal::console::Console;
use crate::tools::terminal::progress::note;

/// Plays games until the event is over or a game is left unfinished. Without a `console`, it stops at a human's game.
pub fn run(file: &EventFile, folder: &Path, console: Option<Console>) -> Result<EventState> {
    let console = console.map(RefCell::new);
    let mut store = EventStore::read(folder, file)?;
    let mut is_ready_to_play = false;
    let mut time_usage = Vec::new();
    loop {
        let state = EventState::new(file, store.games())?;
        let Some((id, fixture)) = state.next_game() else { return Ok(state) };
        let title = print::game_title(file, &state, id);
        if console.is_none() && file.has_human(fixture.players) {
            note(&format!(
                "waiting for {title}. It needs a person: run this in a terminal, or enter its result in {}",
                file.name
            ));
            return Ok(state);
        }
        if !is_ready_to_play {
            time_usage = check_engines(file)?;
            store.open_for_writing(file)?;
            is_ready_to_play = true;
            // Opening the store reads the games again, so the next game may now be another one.
            continue;
        }
        note(&title);
        if !play_game(file, id, fixture, &mut store, &mut time_usage, console.as_ref())? {
            note("The event is saved; the same command resumes it.");
            return Ok(state);
        }
    }
}

/// Any engine may reach the final, so each must be able to play both stages. Returns each player's use of time.
fn check_engines(file: &EventFile) -> Result<Vec<TimeUsage>> {
    let mut warned = Vec::new();
    let mut time_usage = Vec::new();
    for player in &file.players {
        let mut has_warned = false;
        if !player.is_human && !player.has_withdrawn {
            for stage in Stage::BOTH {
                let engine = EnginePlayer::new(&player.config, file.variant(stage), None);
                has_warned |= engine.trial_run(None, &mut warned)?;
            }
        }
        time_usage.push(TimeUsage::new(has_warned));
    }
    Ok(time_usage)
}

/// Plays or resumes one game, and saves it after every move. Returns whether the game was finished.
fn play_game(
    file: &EventFile,
    id: u64,
    fixture: &Fixture,
    store: &mut EventStore,
    time_usage: &mut [TimeUsage],
    console: Option<&RefCell<Console>>,
) -> Result<bool> {
    let stage = fixture.stage;
    let adjourned = store.find_adjourned(file, id, fixture);
    // An adjourned game keeps its sides, even if the event's file now has the other player start.
    let player_indices = match &adjourned {
        Some(saved) => file.players_of(&saved.game)?,
        None => fixture.players,
    };
    let [mut first, mut second] = player_indices.map(|index| new_player(file, index, stage, console));
    let players: [&mut dyn Player; 2] = [&mut *first, &mut *second];
    let mut refereed = RefereedGame::new(id, Game::new(file.variant(stage)), &players);
    if let Some(saved) = &adjourned {
        saved.restore(&mut refereed)?;
    }

    // A game between two engines is not shown.
    let display = console.filter(|_| file.has_human(player_indices));
    let after_move = |refereed: &RefereedGame| {
        store.save_adjourned(stage, refereed)?;
        if let Some(console) = display {
            console.borrow_mut().describe_last_move(&refereed.game)?;
        }
        Ok(())
    };
    let result = refereed.play(players, file.seed, None, after_move, note);
    if interrupt::is_requested() {
        return Ok(false);
    }
    result?;
    if !refereed.is_finished() {
        // Saving the clock again means that leaving does not refund the time spent on this move.
        if refereed.clocks[refereed.game.mover().index()].is_some() {
            store.save_adjourned(stage, &refereed)?;
        }
        return Ok(false);
    }

    if let Some(console) = display {
        console.borrow_mut().show_board(&refereed.game)?;
    }
    let record = store.save_finished(stage, &refereed)?;
    note(&result_line(&refereed, &record));
    for (side, index) in Side::BOTH.into_iter().zip(player_indices) {
        let (moves, time) = (refereed.moves_made(side), refereed.time_used[side.index()]);
        if let Some(warning) = time_usage[index].add_game(&file.players[index].config, moves, time) {
            note(&warning);
        }
    }
    Ok(true)
}

fn new_player<'a>(
    file: &'a EventFile,
    index: usize,
    stage: Stage,
    console: Option<&'a RefCell<Console>>,
) -> Box<dyn Player + 'a> {
    let player = &file.players[index];
    if player.is_human {
        Box::new(HumanPlayer { name: player.name(), clock: file.human_clock(index, stage), console })
    } else {
        Box::new(EnginePlayer::new(&player.config, file.variant(stage), None))
    }
}

fn result_line(refereed: &RefereedGame, record: &GameRecord) -> String {
    let mut line = format!("  id {}: {}-{}", refereed.id, record.score[0], record.score[1]);
    if let Some(fault) = &record.fault {
        line += &format!(" ({} forfeits: {fault})", refereed.names[refereed.game.mover().index()]);
    }
    printable(&line)
}
