//! A match's results, as text and as JSON.

use serde_json::{Value, json};

use super::statistics::Results;
use super::tally::{Participant, Tally};
use crate::columns::{row, table};
use crate::text::{counted, printable};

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
    let parts =
        [Some(counted(tally.games() as usize, "game")), Some(pairings(tally)), Some(cross_table(tally)), sprt(tally)];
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

fn pairings(tally: &Tally) -> String {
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
    table("<>>>>>>><", [header].into_iter().chain(tally.pairings.iter().map(pairing)))
}

/// The players by points, each with its points against every other.
fn cross_table(tally: &Tally) -> String {
    let mut ranked: Vec<(usize, &Participant)> = tally.players.iter().enumerate().collect();
    ranked.sort_by(|one, another| another.1.points.total_cmp(&one.1.points));
    let line = |(rank, &(number, player)): (usize, &(usize, &Participant))| {
        let against = |&(other, _): &(usize, _)| {
            tally.results(number, other).map_or("-".to_owned(), |results| results.points().to_string())
        };
        let forfeits: Vec<String> = player.forfeits.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        let per_game = format!("{:.3}", player.seconds / player.games.max(1) as f64);
        let totals =
            row![rank + 1, player.name, player.points, player.games, format!("{:.1}", player.seconds), per_game];
        [
            totals,
            ranked.iter().map(against).collect(),
            row![if forfeits.is_empty() { "0".to_owned() } else { forfeits.join(", ") }],
        ]
        .concat()
    };
    let opponents = (1..=ranked.len()).map(|rank| format!("vs {rank}")).collect();
    let header = [row!["", "player", "points", "games", "seconds", "a game"], opponents, row!["forfeits"]].concat();
    table("><>", [header].into_iter().chain(ranked.iter().enumerate().map(line)))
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
