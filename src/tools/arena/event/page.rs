//! The HTML report of an event.

use anyhow::Result;

use super::file::EventFile;
use super::print;
use super::stage::Stage;
use super::state::EventState;
use crate::engine::Game;
use crate::record::jsonl::GameRecord;
use crate::support::columns::row;
use crate::tools::arena::results::page::{elo_table, replays};
use crate::tools::arena::results::tally::Tally;
use crate::tools::pages::{Report, Table};

pub fn report(file: &EventFile, state: &EventState, games: Vec<GameRecord>) -> Result<Report> {
    let with_header = |rows: Vec<Vec<String>>| [vec![row!["", "players", "score", ""]], rows].concat();
    let of_stage = |stage: Stage, table: Table| Table { variant: Some(file.variant(stage).name), ..table };
    let mut tables = Vec::new();
    let mut note = "The final follows the pool.".to_owned();
    if let Some(final_stage) = &state.final_stage {
        let rows = print::final_rows(file, final_stage, &state.set_aside);
        let title = format!("Final, best of {}", file.best_of);
        tables.push(of_stage(Stage::Final, Table::new(title, "<<><", with_header(rows))));
        note = print::champion_line(file, final_stage);
    }
    tables.extend([
        of_stage(Stage::Pool, Table::new("Pool", "><>>><", print::standings_rows(file, state))),
        Table::new("Cross table", "><>", cross_table(file, state)),
        Table::new("Pool games", "<<><", with_header(print::pool_rows(file, state))),
        elo_table(&tally(file, state)?),
    ]);
    let matches = replays(games.into_iter().map(|game| (0, game)))?;
    Ok(Report { title: file.title.clone(), notes: vec![note], tables, matches, ..Report::default() })
}

fn cross_table(file: &EventFile, state: &EventState) -> Vec<Vec<String>> {
    let mut header = row!["", "player"];
    header.extend((1..=state.standings.len()).map(|rank| format!("vs {rank}")));
    let mut rows = vec![header];
    for (index, standing) in state.standings.iter().enumerate() {
        let mut cells = row![index + 1, file.players[standing.player].name()];
        cells.extend(state.standings.iter().map(|opponent| cross_table_cell(state, standing.player, opponent.player)));
        rows.push(cells);
    }
    rows
}

/// The result of a pool game from `player`'s point of view.
fn cross_table_cell(state: &EventState, player: usize, opponent: usize) -> String {
    let game = state.pool.iter().find(|game| game.opponent_of(player) == Some(opponent));
    let Some(game) = game.filter(|game| game.outcome.is_some()) else { return "-".to_owned() };
    if !game.is_walkover() {
        format!("{}-{}", game.discs(player), game.discs(opponent))
    } else if game.half_points(player) == 0 {
        "absent".to_owned()
    } else {
        "walkover".to_owned()
    }
}

/// Counts every result except the walkovers.
fn tally(file: &EventFile, state: &EventState) -> Result<Tally> {
    let mut tally = Tally::default();
    for standing in &state.standings {
        tally.register(file.players[standing.player].name());
    }
    // An event has no game pairs, so each game is counted as a match of its own.
    for (match_index, fixture) in state.fixtures().filter(|game| !game.is_walkover()).enumerate() {
        let Some(outcome) = &fixture.outcome else { continue };
        let variant = file.variant(fixture.stage);
        let mut record = GameRecord::of(0, &Game::new(variant), file.names(fixture.players));
        record.winner = Some(outcome.winner.map_or("draw", |side| variant.side_name(side)).to_owned());
        tally.add(match_index, &record)?;
    }
    Ok(tally)
}
