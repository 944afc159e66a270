//! Parts of the HTML reports of matches and events.

use std::collections::{BTreeMap, HashMap};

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

/// The games of each match in the order of their ids, ready for the page's viewer. Each game comes with the index of its
/// match. Ids repeat in a file that was joined from several, and each repeat then counts as part of a further match.
pub fn replays(games: impl IntoIterator<Item = (usize, GameRecord)>) -> Result<Vec<Vec<Record>>> {
    let mut repeats = HashMap::new();
    let mut matches: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for (match_index, game) in games {
        let id = game.id;
        let repeat = *repeats.entry((match_index, id)).and_modify(|count| *count += 1).or_insert(0);
        let record = game.into_record().with_context(|| format!("the game with id {id} cannot be replayed"))?;
        matches.entry((match_index, repeat)).or_default().insert(id, record);
    }
    Ok(matches.into_values().map(|games| games.into_values().collect()).collect())
}

/// The SPRT's log-likelihood ratio against the number of games.
pub fn sprt_plot(tally: &Tally) -> Option<SprtHistory> {
    let sprt = tally.sprt?;
    let point = |&results: &PairingResults| (2 * pair_count(results.pentanomial), sprt.llr(results));
    let before_first_game = [PairingResults::default()];
    let points = before_first_game.iter().chain(&tally.sprt_history).map(point).collect();
    Some(SprtHistory { bounds: sprt.bounds(), points })
}
