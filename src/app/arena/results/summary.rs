//! A match's results, as text, as JSON and as a page.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::merge::Merged;
use super::statistics::Results;
use super::tally::{Participant, Tally};
use crate::app::pages::{Report, Table};
use crate::record::Record;
use crate::record::jsonl::GameRecord;
use crate::support::columns::{row, table};
use crate::support::text::{counted, printable};

pub fn as_json(tally: &Tally) -> Value {
    let pairing = |(players, results): (&[usize; 2], &Results)| {
        let ([losses, draws, wins], estimate) = (results.games, results.estimate());
        json!({
            "players": players.map(|player| &tally.players[player].name),
            "wins": wins, "draws": draws, "losses": losses,
            "elo": estimate.elo, "margin": estimate.margin, "los": estimate.los,
        })
    };
    let mut report =
        json!({"games": tally.games(), "pairings": tally.pairings.iter().map(pairing).collect::<Vec<_>>()});
    if let Some(sprt) = tally.sprt {
        report["sprt"] = json!({"llr": sprt.log_likelihood_ratio(first_pairs(tally)), "bounds": sprt.bounds(), "accepted": tally.decision});
    }
    report
}

pub fn as_text(tally: &Tally) -> String {
    if tally.games() == 0 {
        return counted(0, "game");
    }
    let parts = [
        Some(counted(tally.games() as usize, "game")),
        Some(table("<>>>>>>><", pairings(tally))),
        Some(standings_in_one(tally)),
        sprt(tally),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// The score so far, in a few words.
pub fn running_score(tally: &Tally) -> String {
    let text = match (&tally.players[..], tally.results(0, 1)) {
        ([one, _], Some(results)) => {
            let [losses, draws, wins] = results.games;
            let ratio = tally.sprt.map(|sprt| format!(", LLR {:.2}", sprt.log_likelihood_ratio(results.pairs)));
            format!("{} +{wins} ={draws} -{losses}{}", one.name, ratio.unwrap_or_default())
        }
        (players, _) => {
            players.iter().map(|player| format!("{} {}", player.name, player.points)).collect::<Vec<_>>().join(", ")
        }
    };
    printable(&text)
}

fn first_pairs(tally: &Tally) -> [u64; 5] {
    tally.results(0, 1).unwrap_or_default().pairs
}

fn pairings(tally: &Tally) -> Vec<Vec<String>> {
    let shown = |value: Option<f64>, format: fn(f64) -> String| value.map_or("-".to_owned(), format);
    let pairing = |(&[one, another], results): (&[usize; 2], &Results)| {
        let ([losses, draws, wins], estimate) = (results.games, results.estimate());
        row![
            format!("{} vs {}", tally.players[one].name, tally.players[another].name),
            wins,
            draws,
            losses,
            format!("{:.1}%", 100.0 * results.points() / results.count() as f64),
            shown(estimate.elo, |elo| format!("{elo:+.2}")),
            shown(estimate.margin, |margin| format!("{margin:.2}")),
            shown(estimate.los, |los| format!("{:.2}%", 100.0 * los)),
            results.pairs.map(|count| count.to_string()).join(","),
        ]
    };
    let header = row!["pairing", "wins", "draws", "losses", "score", "Elo", "+/-", "LOS", "pairs"];
    [header].into_iter().chain(tally.pairings.iter().map(pairing)).collect()
}

fn ranked(tally: &Tally) -> Vec<(usize, &Participant)> {
    let mut ranked: Vec<(usize, &Participant)> = tally.players.iter().enumerate().collect();
    ranked.sort_by(|one, another| another.1.points.total_cmp(&one.1.points));
    ranked
}

/// The players by points; each row begins with a rank and a name, which `cells` go on from.
fn by_rank(tally: &Tally, header: Vec<String>, cells: impl Fn(usize, &Participant) -> Vec<String>) -> Vec<Vec<String>> {
    let line = |(rank, (number, player)): (usize, (usize, &Participant))| {
        [row![rank, player.name], cells(number, player)].concat()
    };
    [[row!["", "player"], header].concat()].into_iter().chain((1..).zip(ranked(tally)).map(line)).collect()
}

fn standings(tally: &Tally) -> Vec<Vec<String>> {
    by_rank(tally, row!["points", "games", "seconds", "a game", "forfeits"], |_, player| {
        let forfeits: Vec<String> = player.forfeits.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        let forfeits = if forfeits.is_empty() { "0".to_owned() } else { forfeits.join(", ") };
        let per_game = format!("{:.3}", player.seconds / player.games.max(1) as f64);
        row![player.points, player.games, format!("{:.1}", player.seconds), per_game, forfeits]
    })
}

/// Each player's points against every other.
fn cross_table(tally: &Tally) -> Vec<Vec<String>> {
    let opponents = ranked(tally);
    by_rank(tally, (1..=opponents.len()).map(|rank| format!("vs {rank}")).collect(), |number, _| {
        let points =
            |other| tally.results(number, other).map_or("-".to_owned(), |results| results.points().to_string());
        opponents.iter().map(|&(other, _)| points(other)).collect()
    })
}

/// The standings, with the cross table before their last column.
fn standings_in_one(tally: &Tally) -> String {
    let joined = |(mut totals, against): (Vec<String>, Vec<String>)| {
        let last = totals.len() - 1;
        totals.splice(last..last, against.into_iter().skip(2));
        totals
    };
    table("><>", standings(tally).into_iter().zip(cross_table(tally)).map(joined))
}

fn sprt(tally: &Tally) -> Option<String> {
    let sprt = tally.sprt?;
    let (ratio, [lower, upper]) = (sprt.log_likelihood_ratio(first_pairs(tally)), sprt.bounds());
    let outcome = tally.decision.map_or("undecided".to_owned(), |hypothesis| format!("{hypothesis} accepted"));
    Some(format!(
        "SPRT of H0 {} against H1 {} Elo: LLR {ratio:.2} (bounds {lower:.2}, {upper:.2}), {outcome}",
        sprt.elo0, sprt.elo1
    ))
}

pub fn elo_table(tally: &Tally) -> Table {
    // The pairs are too wide for a phone, and the figures that matter most must not be scrolled to.
    let reordered = |row: Vec<String>| [0, 5, 6, 7, 1, 2, 3, 4].map(|column| row[column].clone()).to_vec();
    Table::new("Elo", "<>", pairings(tally).into_iter().map(reordered).collect())
}

pub fn replays(mut games: Vec<GameRecord>) -> Result<Vec<Record>> {
    games.sort_by_key(|game| game.id);
    let replay = |game: GameRecord| {
        let id = game.id;
        game.into_record().with_context(|| format!("the game with id {id} cannot be replayed"))
    };
    games.into_iter().map(replay).collect()
}

pub fn as_page(merged: &Merged) -> Result<Report> {
    let (tally, shown) = (&merged.tally, merged.games.len());
    let title = match &tally.players[..] {
        [one, another] => format!("{} vs {}", one.name, another.name),
        players => format!("A match of {}", counted(players.len(), "player")),
    };
    let of_variant = merged.variant.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
    let count = counted(tally.games() as usize, "game") + &of_variant;
    let cut = (tally.games() > shown as u64).then(|| format!("The first {shown} can be replayed here."));
    let notes = [Some(count), sprt(tally), cut].into_iter().flatten().chain(merged.notes.iter().cloned()).collect();
    let tables = vec![
        Table::new("Standings", "><>", standings(tally)),
        Table::new("Cross table", "><>", cross_table(tally)),
        elo_table(tally),
    ];
    Ok(Report { title, notes, tables, games: replays(merged.games.clone())? })
}
