//! The HTML report of a match.

use anyhow::Result;

use super::merge::Merged;
use crate::support::text::pluralise;
use crate::tools::arena::results::page::{elo_table, replays, sprt_plot};
use crate::tools::arena::results::ratings::Anchor;
use crate::tools::arena::results::summary::{self, TableWithNotes};
use crate::tools::pages::{Report, Table};

pub fn report(merged: &Merged, anchor: Option<&Anchor>) -> Result<Report> {
    let tally = &merged.tally;
    let title = match &tally.players[..] {
        [a, b] => format!("{} vs {}", a.name, b.name),
        players => format!("A match of {}", pluralise(players.len(), "player")),
    };

    let mut notes = vec![pluralise(tally.games() as usize, "game") + &summary::games_suffix(tally)];
    notes.extend(summary::sprt_line(tally));
    let replayable = merged.games.len();
    if tally.games() > replayable as u64 {
        notes.push(format!("The first {replayable} can be replayed here."));
    }
    notes.extend(merged.notes.iter().cloned());

    let mut tables = vec![
        Table::new("Standings", "><>", summary::standings(tally)),
        Table::new("Cross table", "><>", summary::cross_table(tally)),
    ];
    if let Some(TableWithNotes { rows, notes }) = summary::rating_list(tally, anchor) {
        tables.push(Table { notes, ..Table::new("Ratings", "><>", rows) });
    }
    tables.push(elo_table(tally));
    let matches = replays(merged.games.clone())?;
    Ok(Report { title, variant: merged.variant.clone(), notes, tables, sprt_history: sprt_plot(tally), matches })
}
