//! Parts of the HTML reports of matches and events.

use anyhow::{Context, Result};

use super::elo::{PairingResults, pair_count};
use super::summary::{self, TableWithNotes};
use super::tally::Tally;
use crate::record::Record;
use crate::record::jsonl::GameRecord;
use crate::tools::pages::{SprtHistory, Table};

pub fn elo_table(tally: &Tally) -> Table {
    let TableWithNotes { rows, notes } = summary::pairings(tally);
    Table { notes, ..Table::new("Elo", "<>", rows) }
}

/// The games in the order of their ids, ready for the page's viewer.
pub fn replays(mut games: Vec<GameRecord>) -> Result<Vec<Record>> {
    games.sort_by_key(|game| game.id);
    let replay = |game: GameRecord| {
        let id = game.id;
        game.into_record().with_context(|| format!("the game with id {id} cannot be replayed"))
    };
    games.into_iter().map(replay).collect()
}

/// The SPRT's log-likelihood ratio against the number of games.
pub fn sprt_plot(tally: &Tally) -> Option<SprtHistory> {
    let sprt = tally.sprt?;
    let point = |&results: &PairingResults| (2 * pair_count(results.pentanomial), sprt.llr(results));
    let before_first_game = [PairingResults::default()];
    let points = before_first_game.iter().chain(&tally.sprt_history).map(point).collect();
    Some(SprtHistory { bounds: sprt.bounds(), points })
}
