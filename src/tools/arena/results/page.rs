//! A match's results, as a page.

use anyhow::{Context, Result};

use super::merge::Merged;
use super::ratings::Anchor;
use super::summary::{self, Noted};
use super::tally::Tally;
use crate::record::Record;
use crate::record::jsonl::GameRecord;
use crate::support::text::counted;
use crate::tools::pages::{Course, Report, Table};

pub fn elo_table(tally: &Tally) -> Table {
    let Noted { rows, notes } = summary::pairings(tally);
    Table { notes, ..Table::new("Elo", "<>", rows) }
}

pub fn replays(mut games: Vec<GameRecord>) -> Result<Vec<Record>> {
    games.sort_by_key(|game| game.id);
    let replay = |game: GameRecord| {
        let id = game.id;
        game.into_record().with_context(|| format!("the game with id {id} cannot be replayed"))
    };
    games.into_iter().map(replay).collect()
}

fn course(tally: &Tally) -> Option<Course> {
    let sprt = tally.sprt?;
    let point = |&pairs: &[u64; 5]| (2 * pairs.iter().sum::<u64>(), sprt.log_likelihood_ratio(pairs));
    Some(Course { bounds: sprt.bounds(), points: [[0; 5]].iter().chain(&tally.course).map(point).collect() })
}

pub fn of(merged: &Merged, anchor: Option<&Anchor>) -> Result<Report> {
    let (tally, shown) = (&merged.tally, merged.games.len());
    let title = match &tally.players[..] {
        [one, another] => format!("{} vs {}", one.name, another.name),
        players => format!("A match of {}", counted(players.len(), "player")),
    };
    let of_variant = merged.variant.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
    let count = counted(tally.games() as usize, "game") + &of_variant + &summary::adjudicated(tally);
    let cut = (tally.games() > shown as u64).then(|| format!("The first {shown} can be replayed here."));
    let notes = [Some(count), summary::sprt(tally), cut].into_iter().flatten().chain(merged.notes.clone()).collect();
    let ratings = summary::rating_list(tally, anchor);
    let tables = [
        Some(Table::new("Standings", "><>", summary::standings(tally))),
        Some(Table::new("Cross table", "><>", summary::cross_table(tally))),
        ratings.map(|Noted { rows, notes }| Table { notes, ..Table::new("Ratings", "><>", rows) }),
        Some(elo_table(tally)),
    ];
    let tables = tables.into_iter().flatten().collect();
    Ok(Report { title, notes, tables, course: course(tally), games: replays(merged.games.clone())? })
}
