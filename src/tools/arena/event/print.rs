//! An event's state, as text and as JSON.

use serde_json::{Value, json};

use super::file::EventFile;
use super::final_stage::FinalStage;
use super::fixture::{Fixture, FixtureOutcome};
use super::ranking::PlayerStanding;
use super::stage::Stage;
use super::state::EventState;
use crate::support::columns::{row, table};

struct Round<'a> {
    games: &'a [Fixture],
    /// The player who has no game in this round.
    bye: Option<usize>,
}

fn pool_rounds<'a>(file: &EventFile, state: &'a EventState) -> Vec<Round<'a>> {
    let round = |games: &'a [Fixture]| {
        let bye = (0..file.players.len()).find(|player| games.iter().all(|game| !game.players.contains(player)));
        Round { games, bye }
    };
    state.pool.chunk_by(|a, b| a.round == b.round).map(round).collect()
}

fn name(file: &EventFile, player: usize) -> &str {
    file.players[player].name()
}

fn pairing(file: &EventFile, fixture: &Fixture) -> String {
    format!("{} - {}", name(file, fixture.players[0]), name(file, fixture.players[1]))
}

/// Says where a game stands in the event, and who plays it.
pub(super) fn game_title(file: &EventFile, state: &EventState, id: u64) -> String {
    let index = id as usize;
    let pool_games = state.pool.len();
    match &state.final_stage {
        Some(final_stage) if index >= pool_games => {
            let round = index - pool_games;
            format!("round {} of the final: {}", round + 1, pairing(file, &final_stage.rounds[round]))
        }
        _ => format!("pool game {} of {pool_games}: {}", index + 1, pairing(file, &state.pool[index])),
    }
}

/// The tie-break `score` is shown as "discs" or "seeds", depending on the game.
fn tie_break_name(file: &EventFile, stage: Stage, name: &str) -> String {
    if name == "score" { format!("{}s", file.variant(stage).score_unit) } else { name.to_owned() }
}

fn score_text(outcome: &FixtureOutcome) -> String {
    match (outcome.score, outcome.winner) {
        (Some([first, second]), _) => format!("{first}-{second}"),
        (None, Some(_)) => "walkover".to_owned(),
        (None, None) => "not played".to_owned(),
    }
}

/// Says who forfeited or who won a walkover, which the score does not show.
fn outcome_remark(file: &EventFile, fixture: &Fixture, outcome: &FixtureOutcome) -> Option<String> {
    let [winner, loser] = outcome.winner?.orient(fixture.players).map(|player| name(file, player));
    match outcome.score {
        Some(_) => Some(format!("{loser} forfeits ({})", outcome.forfeit.as_ref()?)),
        None => Some(format!("{winner} wins")),
    }
}

fn fixture_row(file: &EventFile, label: String, fixture: &Fixture) -> Vec<String> {
    let mut remarks = Vec::new();
    if fixture.is_starter_known && !fixture.is_walkover() {
        remarks.push(format!("{} starts", name(file, fixture.players[0])));
    }
    if let Some(outcome) = &fixture.outcome {
        remarks.extend(outcome_remark(file, fixture, outcome));
    }
    if let Some(id) = fixture.id {
        remarks.push(format!("id {id}"));
    }
    for outcome in &fixture.overruled {
        let remark = outcome_remark(file, fixture, outcome).map(|remark| format!(", {remark}"));
        remarks.push(format!("overruled from {}{}", score_text(outcome), remark.unwrap_or_default()));
    }
    let score = fixture.outcome.as_ref().map_or("to play".to_owned(), score_text);
    row![label, pairing(file, fixture), score, remarks.join("; ")]
}

pub(super) fn pool_rows(file: &EventFile, state: &EventState) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for round in pool_rounds(file, state) {
        for (index, game) in round.games.iter().enumerate() {
            let label = if index == 0 { format!("round {}", game.round) } else { String::new() };
            rows.push(fixture_row(file, label, game));
        }
        if let Some(player) = round.bye {
            rows.push(row!["", name(file, player), "bye", ""]);
        }
    }
    rows
}

pub(super) fn standings_rows(file: &EventFile, state: &EventState) -> Vec<Vec<String>> {
    let unit = tie_break_name(file, Stage::Pool, "score");
    let mut rows = vec![row!["rank", "player", "games", "points", unit, "tie-break"]];
    for (index, standing) in state.standings.iter().enumerate() {
        let mut player = name(file, standing.player).to_owned();
        if file.players[standing.player].has_withdrawn {
            player += " (withdrawn)";
        }
        let mut tie_break = String::new();
        if standing.games > 0
            && let Some(name) = standing.tie_break
        {
            tie_break = tie_break_name(file, Stage::Pool, name);
            if let Some(count) = standing.comparable_discs {
                tie_break += &format!(" ({count} {unit} against common opponents)");
            }
        }
        let points = f64::from(standing.half_points) / 2.0;
        rows.push(row![index + 1, player, standing.games, points, standing.discs, tie_break]);
    }
    rows
}

fn final_title(file: &EventFile) -> String {
    format!("Final ({}, best of {})", file.variant(Stage::Final).name, file.best_of)
}

pub(super) fn final_rows(file: &EventFile, final_stage: &FinalStage, set_aside: &[Fixture]) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for index in 0..file.best_of {
        let label = format!("round {}", index + 1);
        rows.push(match final_stage.rounds.get(index) {
            Some(fixture) => fixture_row(file, label, fixture),
            None if final_stage.champion.is_some() => row![label, "cancelled"],
            None => row![label, "later"],
        });
    }
    rows.extend(set_aside.iter().map(|game| fixture_row(file, "set aside".to_owned(), game)));
    rows
}

pub(super) fn champion_line(file: &EventFile, final_stage: &FinalStage) -> String {
    let Some(champion) = final_stage.champion else { return "Champion: not decided yet".to_owned() };
    let [a, b] = final_stage.wins();
    let tie_break = champion.tie_break.map(|name| format!(", on {}", tie_break_name(file, Stage::Final, name)));
    format!("Champion: {} ({}-{}{})", name(file, champion.player), a.max(b), a.min(b), tie_break.unwrap_or_default())
}

pub fn as_text_or_json(file: &EventFile, state: &EventState, json: bool) -> String {
    if json { as_json(file, state).to_string() } else { as_text(file, state) }
}

fn as_text(file: &EventFile, state: &EventState) -> String {
    let games = table("<", pool_rows(file, state));
    let standings = table("><>>><", standings_rows(file, state));
    let final_text = match &state.final_stage {
        Some(final_stage) => {
            let rounds = table("<", final_rows(file, final_stage, &state.set_aside));
            format!("{}\n{rounds}\n\n{}", final_title(file), champion_line(file, final_stage))
        }
        None => "The final follows the pool.".to_owned(),
    };
    format!("Pool ({})\n{games}\n\n{standings}\n\n{final_text}", file.variant(Stage::Pool).name)
}

fn as_json(file: &EventFile, state: &EventState) -> Value {
    let final_stage = state.final_stage.as_ref();
    let mut rounds = pool_rounds(file, state);
    if let Some(final_stage) = final_stage {
        rounds.extend(final_stage.rounds.chunks(1).map(|games| Round { games, bye: None }));
    }
    json!({
        "pool": state.standings.iter().map(|standing| standing_json(file, standing)).collect::<Vec<_>>(),
        "final": final_stage.map(|stage| final_json(file, stage)),
        "champion": final_stage.and_then(|stage| stage.champion).map(|champion| name(file, champion.player)),
        "rounds": rounds.iter().map(|round| round_json(file, round)).collect::<Vec<_>>(),
    })
}

fn standing_json(file: &EventFile, standing: &PlayerStanding) -> Value {
    // Whole points are written as integers.
    let half_points = standing.half_points;
    let points =
        if half_points.is_multiple_of(2) { json!(half_points / 2) } else { json!(f64::from(half_points) / 2.0) };
    let mut object = json!({"name": name(file, standing.player), "points": points, "discs": standing.discs});
    if file.players[standing.player].has_withdrawn {
        object["withdrawn"] = true.into();
    }
    object
}

fn final_json(file: &EventFile, final_stage: &FinalStage) -> Value {
    json!({"players": file.names(final_stage.players), "wins": final_stage.wins(), "games": final_stage.games()})
}

fn round_json(file: &EventFile, round: &Round) -> Value {
    json!({
        "stage": round.games[0].stage.name(),
        "round": round.games[0].round,
        "games": round.games.iter().map(|game| game_json(file, game)).collect::<Vec<_>>(),
        "bye": round.bye.map(|player| name(file, player)),
    })
}

fn game_json(file: &EventFile, game: &Fixture) -> Value {
    let result = |outcome: &FixtureOutcome| {
        let winner = outcome.winner.map(|side| name(file, game.players[side.index()]));
        json!({"score": outcome.score, "winner": winner})
    };
    json!({
        "players": file.names(game.players),
        "result": game.outcome.as_ref().map(result),
        "id": game.id,
        "overruled": game.overruled.iter().map(result).collect::<Vec<_>>(),
    })
}
