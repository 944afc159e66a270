//! Where an event stands, as text and as JSON.

use serde_json::{Value, json};

use super::finale::Finale;
use super::pool::Row;
use super::{EventFile, Fixture, Stage, Standing};
use crate::support::columns::{row, table};

fn name(file: &EventFile, player: usize) -> &str {
    &file.players[player].name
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
    if name == "score" { format!("{}s", file.variant(stage).counter) } else { name.to_owned() }
}

fn fixture_row(file: &EventFile, label: String, fixture: &Fixture) -> Vec<String> {
    let score = fixture
        .outcome
        .as_ref()
        .map_or("to play".to_owned(), |outcome| format!("{}-{}", outcome.score[0], outcome.score[1]));
    let start = fixture.is_order_known.then(|| format!("{} starts", name(file, fixture.players[0])));
    let forfeit = fixture.outcome.as_ref().and_then(|outcome| {
        let loser = fixture.players[outcome.winner?.opponent().index()];
        Some(format!("{} forfeits ({})", name(file, loser), outcome.forfeit.as_ref()?))
    });
    row![label, pairing(file, fixture), score, [start, forfeit].into_iter().flatten().collect::<Vec<_>>().join("; ")]
}

pub(super) fn fixtures(file: &EventFile, standing: &Standing) -> Vec<Vec<String>> {
    (1..).zip(&standing.pool).map(|(number, fixture)| fixture_row(file, format!("{number}"), fixture)).collect()
}

pub(super) fn ranks(file: &EventFile, standing: &Standing) -> Vec<Vec<String>> {
    let rank_row = |(rank, row): (usize, &Row)| {
        let decided_by = row.decided_by.filter(|_| row.games > 0).map(|name| tie_break(file, Stage::Pool, name));
        row![
            rank,
            name(file, row.player),
            row.games,
            f64::from(row.half_points) / 2.0,
            row.discs,
            decided_by.unwrap_or_default()
        ]
    };
    let header = row!["rank", "player", "games", "points", tie_break(file, Stage::Pool, "score"), "tie-break"];
    [header].into_iter().chain((1..).zip(&standing.table).map(rank_row)).collect()
}

pub(super) fn final_title(file: &EventFile) -> String {
    format!("Final ({}, best of {})", file.variant(Stage::Final).name, file.best_of)
}

pub(super) fn rounds(file: &EventFile, finale: &Finale) -> Vec<Vec<String>> {
    let round = |index: usize| match (finale.rounds.get(index), format!("round {}", index + 1)) {
        (Some(fixture), label) => fixture_row(file, label, fixture),
        (None, label) => row![label, if finale.champion.is_some() { "cancelled" } else { "later" }],
    };
    (0..file.best_of).map(round).collect()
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
    let (fixtures, ranks) = (table("><", fixtures(file, standing)), table("><>>><", ranks(file, standing)));
    let finale = standing.finale.as_ref().map_or("The final follows the pool.".to_owned(), |finale| {
        format!("{}\n{}\n\n{}", final_title(file), table("<", rounds(file, finale)), champion(file, finale))
    });
    format!("Pool ({})\n{fixtures}\n\n{ranks}\n\n{finale}", file.variant(Stage::Pool).name)
}

pub fn as_json(file: &EventFile, standing: &Standing) -> Value {
    let points =
        |halves: u32| if halves.is_multiple_of(2) { json!(halves / 2) } else { json!(f64::from(halves) / 2.0) };
    let row =
        |row: &Row| json!({"name": name(file, row.player), "points": points(row.half_points), "discs": row.discs});
    let finale = standing.finale.as_ref();
    json!({
        "pool": standing.table.iter().map(row).collect::<Vec<_>>(),
        "final": finale.map(|finale| json!({
            "players": finale.players.map(|player| name(file, player)), "wins": finale.wins(), "games": finale.games(),
        })),
        "champion": finale.and_then(|finale| finale.champion).map(|(player, _)| name(file, player)),
    })
}
