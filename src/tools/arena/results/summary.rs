//! A match's results, as text and as JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::ratings::{self, Anchor, Rating};
use super::statistics::Results;
use super::tally::{Participant, Tally};
use crate::support::columns::{row, table};
use crate::support::text::{counted, printable};

const UNLINKED: &str = "no games link this player to those who are rated";

pub fn as_json(tally: &Tally, anchor: Option<&Anchor>) -> Value {
    let with_why = |mut figures: Value, why: Option<&str>| {
        why.inspect(|&why| figures["why"] = why.into());
        figures
    };
    let pairing = |(players, results): (&[usize; 2], &Results)| {
        let ([losses, draws, wins], estimate) = (results.games, results.estimate());
        let figures = json!({
            "players": players.map(|player| &tally.players[player].name),
            "wins": wins, "draws": draws, "losses": losses,
            "elo": estimate.elo, "margin": estimate.margin(), "los": estimate.los, "interval": estimate.interval,
        });
        with_why(figures, estimate.why_incomplete())
    };
    let rating = |Rating { player, elo }| {
        let (Participant { name, games, .. }, (elo, interval)) = (&tally.players[player], elo.unzip());
        with_why(
            json!({"name": name, "elo": elo, "interval": interval, "games": games}),
            elo.is_none().then_some(UNLINKED),
        )
    };
    let mut report = json!({
        "games": tally.games(),
        "pairings": tally.pairings.iter().map(pairing).collect::<Vec<_>>(),
        "ratings": ratings::of(tally, anchor).into_iter().map(rating).collect::<Vec<_>>(),
    });
    if tally.adjudicated > 0 {
        report["adjudicated"] = tally.adjudicated.into();
    }
    if let Some(sprt) = tally.sprt {
        let ratio = sprt.log_likelihood_ratio(first_pairs(tally));
        report["sprt"] = json!({"llr": ratio, "bounds": sprt.bounds(), "accepted": tally.decision});
    }
    report
}

pub fn as_text(tally: &Tally, anchor: Option<&Anchor>) -> String {
    if tally.games() == 0 {
        return counted(0, "game");
    }
    let with_notes = |alignment, Noted { rows, notes }| [vec![table(alignment, rows)], notes].concat().join("\n");
    let parts = [
        Some(counted(tally.games() as usize, "game") + &adjudicated(tally)),
        Some(with_notes("<>>>>>>><", pairings(tally))),
        rating_list(tally, anchor).map(|list| with_notes("><>", list)),
        Some(standings_in_one(tally)),
        sprt(tally),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n\n")
}

/// What follows the count of games.
pub(super) fn adjudicated(tally: &Tally) -> String {
    if tally.adjudicated > 0 { format!(", {} adjudicated", tally.adjudicated) } else { String::new() }
}

/// A table, and what must be said under it.
pub(super) struct Noted {
    pub rows: Vec<Vec<String>>,
    pub notes: Vec<String>,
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

fn interval(ends: [Option<f64>; 2]) -> String {
    // Adding 0 turns a -0 into +0.
    match ends.map(|end| end.map(|elo| format!("{:+}", elo.round() + 0.0))) {
        [Some(low), Some(high)] => format!("{low} to {high}"),
        [Some(low), None] => format!("{low} or more"),
        [None, Some(high)] => format!("{high} or less"),
        [None, None] => "-".to_owned(),
    }
}

pub(super) fn pairings(tally: &Tally) -> Noted {
    let shown = |value: Option<f64>, format: fn(f64) -> String| value.map_or("-".to_owned(), format);
    let pairing = |(&[one, another], results): (&[usize; 2], &Results)| {
        let ([losses, draws, wins], estimate) = (results.games, results.estimate());
        row![
            format!("{} vs {}", tally.players[one].name, tally.players[another].name),
            wins,
            draws,
            losses,
            format!("{:.1}%", 100.0 * results.score()),
            shown(estimate.elo, |elo| format!("{elo:+.2}")),
            interval(estimate.interval),
            shown(estimate.los, |los| format!("{:.2}%", 100.0 * los)),
            results.pairs.map(|count| count.to_string()).join(","),
        ]
    };
    let header = row!["pairing", "wins", "draws", "losses", "score", "Elo", "95% interval", "LOS", "pairs"];
    let reasons: BTreeSet<&str> =
        tally.pairings.values().filter_map(|results| results.estimate().why_incomplete()).collect();
    Noted {
        rows: [header].into_iter().chain(tally.pairings.iter().map(pairing)).collect(),
        notes: reasons.into_iter().map(|why| format!("Missing figures: {why}.")).collect(),
    }
}

/// `None` where it would only repeat the one pairing's Elo.
pub(super) fn rating_list(tally: &Tally, anchor: Option<&Anchor>) -> Option<Noted> {
    let is_sweep = tally.pairings.values().any(|results| results.estimate().elo.is_none());
    (tally.players.len() > 2 || anchor.is_some() || is_sweep).then_some(())?;
    let ratings = ratings::of(tally, anchor);
    let line = |(rank, rating): (usize, &Rating)| {
        let (player, (elo, ends)) = (&tally.players[rating.player], rating.elo.unzip());
        let elo = elo.map_or("-".to_owned(), |elo| format!("{:+}", elo.round() + 0.0));
        row![rank, player.name, elo, interval(ends.map_or([None; 2], |ends| ends.map(Some))), player.games]
    };
    let is_one_sided = |player: &Participant| player.games > 0 && [0.0, player.games as f64].contains(&player.points);
    let notes = [
        ratings.iter().any(|rating| rating.elo.is_none()).then(|| format!("Missing ratings: {UNLINKED}.")),
        tally.players.iter().any(is_one_sided).then(|| {
            "A player who won or lost every game is rated as if with one draw more, and may be much further off."
                .to_owned()
        }),
    ];
    let header = row!["", "player", "rating", "95% interval", "games"];
    let rows = [header].into_iter().chain((1..).zip(&ratings).map(line)).collect();
    Some(Noted { rows, notes: notes.into_iter().flatten().collect() })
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

pub(super) fn standings(tally: &Tally) -> Vec<Vec<String>> {
    by_rank(tally, row!["points", "games", "seconds", "a game", "forfeits"], |_, player| {
        let forfeits: Vec<String> = player.forfeits.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        let forfeits = if forfeits.is_empty() { "0".to_owned() } else { forfeits.join(", ") };
        let per_game = format!("{:.3}", player.seconds / player.games.max(1) as f64);
        row![player.points, player.games, format!("{:.1}", player.seconds), per_game, forfeits]
    })
}

/// Each player's points against every other.
pub(super) fn cross_table(tally: &Tally) -> Vec<Vec<String>> {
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

pub(super) fn sprt(tally: &Tally) -> Option<String> {
    let sprt = tally.sprt?;
    let (ratio, [lower, upper]) = (sprt.log_likelihood_ratio(first_pairs(tally)), sprt.bounds());
    let outcome = tally.decision.map_or("undecided".to_owned(), |hypothesis| format!("{hypothesis} accepted"));
    Some(format!(
        "SPRT of H0 {} against H1 {} Elo: LLR {ratio:.2} (bounds {lower:.2}, {upper:.2}), {outcome}",
        sprt.elo0, sprt.elo1
    ))
}
