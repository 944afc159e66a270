//! Where an event stands, as text and as JSON.

use serde_json::{Value, json};

use super::finale::Finale;
use super::fixture::Outcome;
use super::ranking::Row;
use super::{EventFile, Fixture, Stage, Standing};
use crate::support::columns::{row, table};

fn name(file: &EventFile, player: usize) -> &str {
    file.players[player].name()
}

fn pairing(file: &EventFile, fixture: &Fixture) -> String {
    format!("{} - {}", name(file, fixture.players[0]), name(file, fixture.players[1]))
}

/// What game number `id` is, in a few words.
pub fn title(file: &EventFile, standing: &Standing, id: u64) -> String {
    let (index, pool_games) = (id as usize, standing.pool.len());
    match &standing.finale {
        Some(finale) if index >= pool_games => {
            format!(
                "round {} of the final: {}",
                index - pool_games + 1,
                pairing(file, &finale.rounds[index - pool_games])
            )
        }
        _ => format!("pool game {} of {pool_games}: {}", index + 1, pairing(file, &standing.pool[index])),
    }
}

/// A tie-break's name; the score is called by what it counts.
fn tie_break(file: &EventFile, stage: Stage, name: &str) -> String {
    if name == "score" { format!("{}s", file.variant(stage).score_unit) } else { name.to_owned() }
}

fn score(outcome: &Outcome) -> String {
    match (outcome.score, outcome.winner) {
        (Some([first, second]), _) => format!("{first}-{second}"),
        (None, Some(_)) => "walkover".to_owned(),
        (None, None) => "not played".to_owned(),
    }
}

/// What the score does not tell.
fn remark(file: &EventFile, fixture: &Fixture, outcome: &Outcome) -> Option<String> {
    let [winner, loser] = outcome.winner?.orient(fixture.players).map(|player| name(file, player));
    match outcome.score {
        Some(_) => Some(format!("{loser} forfeits ({})", outcome.forfeit.as_ref()?)),
        None => Some(format!("{winner} wins")),
    }
}

fn fixture_row(file: &EventFile, label: String, fixture: &Fixture) -> Vec<String> {
    let first_version = |outcome: &Outcome| {
        let remark = remark(file, fixture, outcome).map(|remark| format!(", {remark}"));
        format!("overruled from {}{}", score(outcome), remark.unwrap_or_default())
    };
    let remarks = [
        (fixture.is_order_known && !fixture.is_walkover())
            .then(|| format!("{} starts", name(file, fixture.players[0]))),
        fixture.outcome.as_ref().and_then(|outcome| remark(file, fixture, outcome)),
        fixture.id.map(|id| format!("id {id}")),
    ];
    let remarks: Vec<String> =
        remarks.into_iter().flatten().chain(fixture.overruled.iter().map(first_version)).collect();
    row![
        label,
        pairing(file, fixture),
        fixture.outcome.as_ref().map_or("to play".to_owned(), score),
        remarks.join("; ")
    ]
}

/// The pool's rounds, each with the player who sits it out.
fn pool_rounds<'a>(file: &EventFile, standing: &'a Standing) -> Vec<(&'a [Fixture], Option<usize>)> {
    let bye = |games: &[Fixture]| {
        (0..file.players.len()).find(|player| games.iter().all(|game| !game.players.contains(player)))
    };
    standing.pool.chunk_by(|one, another| one.round == another.round).map(|games| (games, bye(games))).collect()
}

pub(super) fn fixtures(file: &EventFile, standing: &Standing) -> Vec<Vec<String>> {
    let rows = |(games, bye): (&[Fixture], Option<usize>)| {
        let mut rows: Vec<_> = games.iter().map(|game| fixture_row(file, String::new(), game)).collect();
        rows[0][0] = format!("round {}", games[0].round);
        rows.extend(bye.map(|player| row!["", name(file, player), "bye", ""]));
        rows
    };
    pool_rounds(file, standing).into_iter().flat_map(rows).collect()
}

pub(super) fn ranks(file: &EventFile, standing: &Standing) -> Vec<Vec<String>> {
    let discs = tie_break(file, Stage::Pool, "score");
    let rank_row = |(rank, row): (usize, &Row)| {
        let decided_by = row.decided_by.filter(|_| row.games > 0).map(|name| {
            let compared = row.comparable_discs.map(|count| format!(" ({count} {discs} against common opponents)"));
            tie_break(file, Stage::Pool, name) + &compared.unwrap_or_default()
        });
        let mark = if file.players[row.player].has_withdrawn { " (withdrawn)" } else { "" };
        let (player, points) = (name(file, row.player).to_owned() + mark, f64::from(row.half_points) / 2.0);
        row![rank, player, row.games, points, row.discs, decided_by.unwrap_or_default()]
    };
    let header = row!["rank", "player", "games", "points", discs, "tie-break"];
    [header].into_iter().chain((1..).zip(&standing.table).map(rank_row)).collect()
}

pub(super) fn final_title(file: &EventFile) -> String {
    format!("Final ({}, best of {})", file.variant(Stage::Final).name, file.best_of)
}

pub(super) fn rounds(file: &EventFile, finale: &Finale, set_aside: &[Fixture]) -> Vec<Vec<String>> {
    let round = |index: usize| match (finale.rounds.get(index), format!("round {}", index + 1)) {
        (Some(fixture), label) => fixture_row(file, label, fixture),
        (None, label) => row![label, if finale.champion.is_some() { "cancelled" } else { "later" }],
    };
    (0..file.best_of)
        .map(round)
        .chain(set_aside.iter().map(|game| fixture_row(file, "set aside".to_owned(), game)))
        .collect()
}

pub(super) fn champion(file: &EventFile, finale: &Finale) -> String {
    let champion = finale.champion.map_or("not decided yet".to_owned(), |(player, decided_by)| {
        let (wins, how) =
            (finale.wins(), decided_by.map(|name| format!(", on {}", tie_break(file, Stage::Final, name))));
        format!("{} ({}-{}{})", name(file, player), wins[0].max(wins[1]), wins[0].min(wins[1]), how.unwrap_or_default())
    });
    format!("Champion: {champion}")
}

pub fn as_text(file: &EventFile, standing: &Standing) -> String {
    let (fixtures, ranks) = (table("<", fixtures(file, standing)), table("><>>><", ranks(file, standing)));
    let finale = standing.finale.as_ref().map_or("The final follows the pool.".to_owned(), |finale| {
        format!(
            "{}\n{}\n\n{}",
            final_title(file),
            table("<", rounds(file, finale, &standing.set_aside)),
            champion(file, finale)
        )
    });
    format!("Pool ({})\n{fixtures}\n\n{ranks}\n\n{finale}", file.variant(Stage::Pool).name)
}

pub fn as_json(file: &EventFile, standing: &Standing) -> Value {
    let points =
        |halves: u32| if halves.is_multiple_of(2) { json!(halves / 2) } else { json!(f64::from(halves) / 2.0) };
    let row = |row: &Row| {
        let mut entry = json!({"name": name(file, row.player), "points": points(row.half_points), "discs": row.discs});
        if file.players[row.player].has_withdrawn {
            entry["withdrawn"] = true.into();
        }
        entry
    };
    let game = |game: &Fixture| {
        let result = |outcome: &Outcome| {
            let winner = outcome.winner.map(|side| name(file, game.players[side.index()]));
            json!({"score": outcome.score, "winner": winner})
        };
        json!({
            "players": file.names(game.players), "result": game.outcome.as_ref().map(result), "id": game.id,
            "overruled": game.overruled.iter().map(result).collect::<Vec<_>>(),
        })
    };
    let round = |(games, bye): (&[Fixture], Option<usize>)| {
        json!({
            "stage": games[0].stage.name(), "round": games[0].round,
            "games": games.iter().map(game).collect::<Vec<_>>(), "bye": bye.map(|player| name(file, player)),
        })
    };
    let final_rounds = standing.finale.iter().flat_map(|finale| finale.rounds.chunks(1)).map(|games| (games, None));
    let finale = standing.finale.as_ref();
    json!({
        "pool": standing.table.iter().map(row).collect::<Vec<_>>(),
        "final": finale.map(|finale| json!({
            "players": finale.players.map(|player| name(file, player)), "wins": finale.wins(), "games": finale.games(),
        })),
        "champion": finale.and_then(|finale| finale.champion).map(|(player, _)| name(file, player)),
        "rounds": pool_rounds(file, standing).into_iter().chain(final_rounds).map(round).collect::<Vec<_>>(),
    })
}
