//! Egaroucid's saved game: JSON with the players, and an object for each number of discs on the board.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::engine::Variant;
use crate::record::model::{UNKNOWN_NAME, if_known};
use crate::record::notation::moves::{Family, ParsedMove, square};
use crate::record::notation::result_text::StatedResult;
use crate::record::parsing::json;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::rules::Side;

/// One position of the game. Bit 63 of a board is a1, and bit 0 is h8.
#[derive(Deserialize)]
struct Step {
    board_player: Value,
    board_opponent: Value,
    /// The mover: 0 for Black.
    player: u8,
    /// The bit of the move that led here.
    policy: i64,
}

impl Step {
    fn position(&self) -> Result<String> {
        // A writer without unsigned numbers gives a board with a disc on a1 as negative.
        let bits = |board: &Value| board.as_u64().or(board.as_i64().map(i64::cast_unsigned));
        let (own, other) = bits(&self.board_player).zip(bits(&self.board_opponent)).context("a board is no number")?;
        ensure!(own & other == 0 && self.player < 2, "the first board is not a position");
        let [mover, opponent] = Side::BOTH[usize::from(self.player)].orient(['X', 'O']);
        let cell = |bit: u32| match (own >> bit & 1, other >> bit & 1) {
            (1, _) => mover,
            (_, 1) => opponent,
            _ => '-',
        };
        Ok((0..64).rev().map(cell).chain([' ', mover]).collect())
    }

    fn square(&self) -> Option<&'static str> {
        let index = 63_usize.checked_sub(self.policy.try_into().ok()?)?;
        square(index / 8, index % 8)
    }
}

pub fn resembles(text: &str) -> bool {
    text.contains("\"black_player\"") && text.contains("\"board_player\"") && !text.contains("\"format\":")
}

pub fn parse(text: &str) -> Result<ParsedGame<'_>> {
    let refuse = |error| json::explain(&error, text.as_bytes()).context("not a game of Egaroucid");
    let game: Map<String, Value> = serde_json::from_str(text).map_err(refuse)?;
    let mut parsed = ParsedGame { stated_variant: Some(Variant::standard()), ..ParsedGame::new(Family::Othello) };
    // Passes are not stored, and a game from a special start begins at a higher number of discs.
    let mut last = None;
    for (discs, step) in (0..=64).filter_map(|discs: u8| Some((discs, game.get(&discs.to_string())?))) {
        let step = Step::deserialize(step).map_err(refuse)?;
        if let Some(last) = last.replace(discs) {
            ensure!(discs == last + 1, "the position with {} discs is missing", last + 1);
            let name = step.square().with_context(|| format!("the policy {} is not a square", step.policy))?;
            parsed.moves.push(ParsedMove { side: None, name, at: None });
        } else {
            parsed.start = Some(step.position()?);
        }
    }
    ensure!(last.is_some(), "the game has no position");

    let text = |key: &str| game.get(key)?.as_str().map(str::to_owned).and_then(if_known);
    parsed.details.players =
        ["black_player", "white_player"].map(|key| text(key).unwrap_or_else(|| UNKNOWN_NAME.to_owned()));
    parsed.details.date = text("date");
    // The counts are -1 while the game goes on.
    let discs = |key: &str| u8::try_from(game.get(key)?.as_u64()?).ok();
    let score = discs("black_discs").zip(discs("white_discs"));
    parsed.result = score.map(|score| StatedResult::won_by(Side::leading(score.into())));
    Ok(parsed)
}
