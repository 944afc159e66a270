//! Othello Quest's JSON: `{"players":[{"name":"Ann"},…],"position":{"moves":[{"m":"C4","t":900},…]}}`.

use anyhow::{Result, anyhow};
use serde::Deserialize;

use crate::record::find::{GameFinder, TextKind};
use crate::record::notation::moves::{Family, PASS, ParsedMove};
use crate::record::notation::result_text::StatedResult;
use crate::record::parsing::json;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::variations::MAIN_LINE;
use crate::rules::Side;
use crate::support::text::quote;

#[derive(Deserialize)]
struct Export<'a> {
    #[serde(default)]
    players: Vec<Player>,
    created: Option<serde_json::Value>,
    #[serde(borrow)]
    position: Position<'a>,
}

#[derive(Deserialize)]
struct Player {
    name: Option<String>,
    id: Option<serde_json::Value>,
}

#[derive(Deserialize)]
struct Position<'a> {
    #[serde(rename = "startPos")]
    start: Option<&'a str>,
    moves: Vec<Step<'a>>,
}

#[derive(Deserialize)]
struct Step<'a> {
    #[serde(rename = "m")]
    square: Option<&'a str>,
    #[serde(rename = "t")]
    milliseconds: Option<f64>,
    /// How the game has ended for the side whose turn it is, as in `LOSE:RESIGN`.
    #[serde(rename = "s")]
    status: Option<&'a str>,
}

pub fn resembles(text: &str) -> bool {
    text.contains("\"position\"") && text.contains("\"moves\"") && !text.contains("\"format\"")
}

pub fn parse(text: &str) -> Result<ParsedGame<'_>> {
    let refuse = |error| json::explain(&error, text.as_bytes()).context("not a game of Othello Quest");
    let Export { players, created, position } = serde_json::from_str(text).map_err(refuse)?;
    let mut parsed = ParsedGame::new(Family::Othello);
    if let Some(start) = position.start.filter(|start| !start.trim().is_empty()) {
        let found = GameFinder::default()
            .find_game(start, TextKind::Line)
            .filter(|found| found.parsed.family == Family::Othello);
        parsed = found.ok_or_else(|| anyhow!("startPos {} is neither a position nor moves", quote(start)))?.parsed;
        parsed.details.given = parsed.moves.len();
    }
    let is_white_first = parsed.start.as_ref().is_some_and(|start| start.ends_with('O'));
    for Step { square, milliseconds, status } in position.moves {
        if let Some(square) = square {
            parsed.moves.push(ParsedMove {
                side: None,
                name: if square == "-" { PASS } else { square },
                at: Some(square),
            });
            let seconds = milliseconds.filter(|time| (0.0..1e11).contains(time)).map(|time| time / 1e3);
            parsed.add_stats(MAIN_LINE, None, seconds);
        }
        let mover = Side::BOTH[(parsed.moves.len() + usize::from(is_white_first)) % 2];
        let winner = match status.unwrap_or_default() {
            status if status.starts_with("LOSE") => Some(mover.opponent()),
            status if status.starts_with("WIN") => Some(mover),
            status if status.starts_with("DRAW") => None,
            _ => continue,
        };
        parsed.result = status.map(|status| StatedResult::won_by(winner).explained_by(status));
    }
    let text = |value: Option<serde_json::Value>| value?.as_str().map(str::to_owned);
    for (name, player) in parsed.details.players.iter_mut().zip(players) {
        if let Some(known) = player.name.or(text(player.id)) {
            *name = known;
        }
    }
    parsed.details.date = text(created);
    Ok(parsed)
}
