//! A match's results, as text and as JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::elo::PairingResults;
use super::ratings::{self, Anchor, Rating};
use super::tally::{PlayerTotals, Tally};
use crate::support::columns::{row, table};
use crate::support::text::{pluralise, printable};

const WHY_UNRATED: &str = "no games link this player to those who are rated";

/// A table's rows, with the header first, and the notes to print under the table.
pub struct TableWithNotes {
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
}

impl TableWithNotes {
    fn into_text(self, alignment: &str) -> String {
        let mut lines = vec![table(alignment, self.rows)];
        lines.extend(self.notes);
        lines.join("\n")
    }
}

pub fn as_json(tally: &Tally, anchor: Option<&Anchor>) -> Value {
    let pairings: Vec<Value> =
        tally.pairings.iter().map(|(&players, results)| pairing_json(tally, players, results)).collect();
    let ratings: Vec<Value> = ratings::compute(tally, anchor).iter().map(|rating| rating_json(tally, rating)).collect();
    let mut report = json!({"games": tally.games(), "pairings": pairings, "ratings": ratings});
    if tally.adjudicated > 0 {
        report["adjudicated"] = tally.adjudicated.into();
    }
    if tally.duplicates.count() > 0 {
        report["duplicates"] = tally.duplicates.count().into();
    }
    if let Some(sprt) = tally.sprt {
        let llr = sprt.llr(sprt_results(tally));
        report["sprt"] = json!({"llr": llr, "bounds": sprt.bounds(), "accepted": tally.sprt_decision});
    }
    report
}

fn pairing_json(tally: &Tally, players: [usize; 2], results: &PairingResults) -> Value {
    let [losses, draws, wins] = results.trinomial;
    let estimate = results.estimate();
    let mut object = json!({
        "players": players.map(|player| &tally.players[player].name),
        "wins": wins, "draws": draws, "losses": losses,
        "elo": estimate.elo, "margin": estimate.margin(), "los": estimate.los, "interval": estimate.interval,
    });
    if let Some(why) = estimate.why_incomplete() {
        object["why"] = why.into();
    }
    object
}

fn rating_json(tally: &Tally, rating: &Rating) -> Value {
    let player = &tally.players[rating.player];
    let (elo, interval) = rating.elo.unzip();
    let mut object = json!({"name": player.name, "elo": elo, "interval": interval, "games": player.games});
    if elo.is_none() {
        object["why"] = WHY_UNRATED.into();
    }
    object
}

pub fn as_text(tally: &Tally, anchor: Option<&Anchor>) -> String {
    if tally.games() == 0 {
        return pluralise(0, "game");
    }
    let mut sections =
        vec![pluralise(tally.games() as usize, "game") + &games_suffix(tally), pairings(tally).into_text("<>>>>>>><")];
    if let Some(list) = rating_list(tally, anchor) {
        sections.push(list.into_text("><>"));
    }
    sections.push(standings_with_cross_table(tally));
    sections.extend(sprt_line(tally));
    sections.join("\n\n")
}

/// The text that follows the number of games.
pub fn games_suffix(tally: &Tally) -> String {
    let duplicates = tally.duplicates.count() as usize;
    let adjudicated = (tally.adjudicated > 0).then(|| format!(", {} adjudicated", tally.adjudicated));
    let duplicates = (duplicates > 0).then(|| format!(", {}", pluralise(duplicates, "duplicate")));
    adjudicated.into_iter().chain(duplicates).collect()
}

/// The score so far, for the progress bar.
pub fn running_score(tally: &Tally) -> String {
    let text = match (&tally.players[..], tally.results(0, 1)) {
        ([first, _], Some(results)) => {
            let [losses, draws, wins] = results.trinomial;
            let llr = tally.sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr(results)));
            format!("{} +{wins} ={draws} -{losses}{}", first.name, llr.unwrap_or_default())
        }
        (players, _) => {
            players.iter().map(|player| format!("{} {}", player.name, player.points)).collect::<Vec<_>>().join(", ")
        }
    };
    printable(&text)
}

/// An SPRT has exactly two players.
fn sprt_results(tally: &Tally) -> PairingResults {
    tally.results(0, 1).unwrap_or_default()
}

fn rounded_elo(elo: f64) -> String {
    // Adding 0 turns -0 into +0.
    format!("{:+}", elo.round() + 0.0)
}

fn interval_text(ends: [Option<f64>; 2]) -> String {
    match ends.map(|end| end.map(rounded_elo)) {
        [Some(low), Some(high)] => format!("{low} to {high}"),
        [Some(low), None] => format!("{low} or more"),
        [None, Some(high)] => format!("{high} or less"),
        [None, None] => "-".to_owned(),
    }
}

pub(super) fn pairings(tally: &Tally) -> TableWithNotes {
    let mut rows = vec![row!["pairing", "wins", "draws", "losses", "score", "Elo", "95% interval", "LOS", "pairs"]];
    let mut reasons = BTreeSet::new();
    for (&[a, b], results) in &tally.pairings {
        let [losses, draws, wins] = results.trinomial;
        let estimate = results.estimate();
        rows.push(row![
            format!("{} vs {}", tally.players[a].name, tally.players[b].name),
            wins,
            draws,
            losses,
            format!("{:.1}%", 100.0 * results.score()),
            estimate.elo.map_or("-".to_owned(), |elo| format!("{elo:+.2}")),
            interval_text(estimate.interval),
            estimate.los.map_or("-".to_owned(), |los| format!("{:.2}%", 100.0 * los)),
            results.pentanomial.map(|count| count.to_string()).join(","),
        ]);
        reasons.extend(estimate.why_incomplete());
    }
    let notes = reasons.into_iter().map(|why| format!("Missing figures: {why}."));
    TableWithNotes { rows, notes: notes.chain(tally.duplicates.notes()).collect() }
}

/// `None` if the list would only repeat the Elo of the single pairing.
pub fn rating_list(tally: &Tally, anchor: Option<&Anchor>) -> Option<TableWithNotes> {
    let has_clean_sweep = tally.pairings.values().any(|results| results.estimate().elo.is_none());
    if tally.players.len() <= 2 && anchor.is_none() && !has_clean_sweep {
        return None;
    }
    let ratings = ratings::compute(tally, anchor);
    let mut rows = vec![row!["", "player", "rating", "95% interval", "games"]];
    for (index, rating) in ratings.iter().enumerate() {
        let player = &tally.players[rating.player];
        let (elo, interval) = match rating.elo {
            Some((elo, ends)) => (rounded_elo(elo), ends.map(Some)),
            None => ("-".to_owned(), [None; 2]),
        };
        rows.push(row![index + 1, player.name, elo, interval_text(interval), player.games]);
    }

    let mut notes = Vec::new();
    if ratings.iter().any(|rating| rating.elo.is_none()) {
        notes.push(format!("Missing ratings: {WHY_UNRATED}."));
    }
    let won_or_lost_all =
        |player: &PlayerTotals| player.games > 0 && (player.points == 0.0 || player.points == player.games as f64);
    if tally.players.iter().any(won_or_lost_all) {
        let note =
            "A player who won or lost every game is rated as if with one draw more, and may be much further off.";
        notes.push(note.to_owned());
    }
    Some(TableWithNotes { rows, notes })
}

/// The players' indices, with the most points first.
fn ranking(tally: &Tally) -> Vec<usize> {
    let mut ranking: Vec<usize> = (0..tally.players.len()).collect();
    ranking.sort_by(|&a, &b| tally.players[b].points.total_cmp(&tally.players[a].points));
    ranking
}

pub fn standings(tally: &Tally) -> Vec<Vec<String>> {
    let mut rows = vec![row!["", "player", "points", "games", "seconds", "a game", "forfeits"]];
    for (index, player) in ranking(tally).into_iter().enumerate() {
        let player = &tally.players[player];
        let seconds = format!("{:.1}", player.seconds);
        let seconds_per_game = format!("{:.3}", player.seconds / player.games.max(1) as f64);
        let forfeits: Vec<String> = player.forfeits.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        let forfeits = if forfeits.is_empty() { "0".to_owned() } else { forfeits.join(", ") };
        rows.push(row![index + 1, player.name, player.points, player.games, seconds, seconds_per_game, forfeits]);
    }
    rows
}

/// Each player's points against every other player.
pub fn cross_table(tally: &Tally) -> Vec<Vec<String>> {
    let ranking = ranking(tally);
    let mut header = row!["", "player"];
    header.extend((1..=ranking.len()).map(|rank| format!("vs {rank}")));
    let mut rows = vec![header];
    for (index, &player) in ranking.iter().enumerate() {
        let mut cells = row![index + 1, tally.players[player].name];
        for &opponent in &ranking {
            cells.push(tally.results(player, opponent).map_or("-".to_owned(), |results| results.points().to_string()));
        }
        rows.push(cells);
    }
    rows
}

/// The standings, with the cross table's points inserted before the last column.
fn standings_with_cross_table(tally: &Tally) -> String {
    let mut rows = standings(tally);
    for (cells, cross_cells) in rows.iter_mut().zip(cross_table(tally)) {
        let last = cells.len() - 1;
        // Both tables begin with the rank and the name.
        cells.splice(last..last, cross_cells.into_iter().skip(2));
    }
    table("><>", rows)
}

pub fn sprt_line(tally: &Tally) -> Option<String> {
    let sprt = tally.sprt?;
    let llr = sprt.llr(sprt_results(tally));
    let [lower, upper] = sprt.bounds();
    let outcome = tally.sprt_decision.map_or("undecided".to_owned(), |hypothesis| format!("{hypothesis} accepted"));
    Some(format!(
        "SPRT of H0 {} against H1 {} Elo: LLR {llr:.2} (bounds {lower:.2}, {upper:.2}), {outcome}",
        sprt.elo0, sprt.elo1
    ))
}
