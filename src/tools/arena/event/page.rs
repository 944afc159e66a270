//! Where an event stands, as a page.

use std::path::Path;

use anyhow::Result;

use super::ranking::Row;
use super::store::Store;
use super::{EventFile, Fixture, Stage, Standing, print};
use crate::engine::Game;
use crate::record::jsonl::GameRecord;
use crate::support::columns::row;
use crate::tools::arena::results::page::{elo_table, replays};
use crate::tools::arena::results::tally::Tally;
use crate::tools::pages::{Report, Table};

/// The standing and the games played here. Nothing is played or written.
pub fn look_at(file: &EventFile, folder: &Path) -> Result<(Standing, Vec<GameRecord>)> {
    let store = Store::read(folder, file)?;
    let as_named_now =
        |game: &GameRecord| Ok(GameRecord { players: file.names(file.numbers_of(game)?), ..game.clone() });
    Ok((Standing::of(file, store.games())?, store.games().iter().map(as_named_now).collect::<Result<_>>()?))
}

pub fn report(file: &EventFile, standing: &Standing, games: Vec<GameRecord>) -> Result<Report> {
    let with_header = |rows: Vec<Vec<String>>| [vec![row!["", "players", "score", ""]], rows].concat();
    let mut tables = vec![
        Table::new(format!("Pool ({})", file.variant(Stage::Pool).name), "><>>><", print::ranks(file, standing)),
        Table::new("Cross table", "><>", cross_table(file, standing)),
        Table::new("Pool games", "<<><", with_header(print::fixtures(file, standing))),
        elo_table(&tally(file, standing)?),
    ];
    let mut notes = vec!["The final follows the pool.".to_owned()];
    if let Some(finale) = &standing.finale {
        tables.insert(
            0,
            Table::new(print::final_title(file), "<<><", with_header(print::rounds(file, finale, &standing.set_aside))),
        );
        notes = vec![print::champion(file, finale)];
    }
    Ok(Report { title: file.title.clone(), notes, tables, course: None, games: replays(games)? })
}

/// Each pool game's score, from the side of the row's player.
fn cross_table(file: &EventFile, standing: &Standing) -> Vec<Vec<String>> {
    let score = |players: [usize; 2]| {
        let is_theirs = |fixture: &&Fixture| players[0] != players[1] && fixture.is_between(players);
        let played = standing.pool.iter().find(is_theirs).filter(|fixture| fixture.outcome.is_some());
        played.map_or("-".to_owned(), |game| match game.yield_for(players[0]) {
            (0, _) if game.is_walkover() => "absent".to_owned(),
            _ if game.is_walkover() => "walkover".to_owned(),
            (_, discs) => format!("{discs}-{}", game.yield_for(players[1]).1),
        })
    };
    let line = |(rank, own): (usize, &Row)| {
        let scores = standing.table.iter().map(|other| score([own.player, other.player]));
        row![rank, file.players[own.player].name()].into_iter().chain(scores).collect()
    };
    let header = row!["", "player"].into_iter().chain((1..=standing.table.len()).map(|rank| format!("vs {rank}")));
    [header.collect()].into_iter().chain((1..).zip(&standing.table).map(line)).collect()
}

/// Every result but the walkovers. Each has a schedule of its own, as no two share an opening.
fn tally(file: &EventFile, standing: &Standing) -> Result<Tally> {
    let mut tally = Tally::default();
    standing.table.iter().for_each(|row| _ = tally.enrol(file.players[row.player].name()));
    let rounds = standing.finale.iter().flat_map(|finale| &finale.rounds);
    for (schedule, fixture) in standing.pool.iter().chain(rounds).filter(|game| !game.is_walkover()).enumerate() {
        let (Some(outcome), variant) = (&fixture.outcome, file.variant(fixture.stage)) else { continue };
        let names = file.names(fixture.players);
        let winner = Some(outcome.winner.map_or("draw", |side| variant.side_name(side)).to_owned());
        tally.add(schedule, &GameRecord { winner, ..GameRecord::of(0, &Game::new(variant), names) })?;
    }
    Ok(tally)
}
