//! Our own format: a game as one line of JSON.

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::engine::{Game, Variant};
use crate::game::Side;
use crate::text::{printable, quote};

pub const FORMAT: u32 = 1;

/// The pairs have the first player first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub format: u32,
    pub id: u64,
    pub variant: String,
    pub players: [String; 2],
    pub start: String,
    pub moves: Vec<String>,
    pub score: [u8; 2],
    /// A side or `draw`; `None` for an unfinished game.
    pub winner: Option<String>,
    pub reason: Option<String>,
    pub seconds: [f64; 2],
    /// What the loser did, if the game was forfeited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// In an event: `pool` or `final`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
}

/// Reads any stored JSON of ours, refusing a version that is newer than `newest`.
pub fn parse_versioned<T: serde::de::DeserializeOwned>(json: &[u8], newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let explain =
        |error: serde_json::Error| anyhow!(printable(&error.to_string().chars().take(200).collect::<String>()));
    let Versioned { format } = serde_json::from_slice(json).map_err(explain)?;
    ensure!((1..=newest).contains(&format), "format {format} is unknown to this version of sowflip");
    serde_json::from_slice(json).map_err(explain)
}

impl GameRecord {
    pub fn of(id: u64, game: &Game, players: [String; 2]) -> Self {
        let (variant, outcome) = (game.variant(), game.outcome());
        Self {
            format: FORMAT,
            id,
            variant: variant.name.to_owned(),
            players,
            start: game.start(),
            moves: game.move_names(),
            score: game.score(),
            winner: outcome.map(|outcome| outcome.winner.map_or("draw", |side| variant.side_name(side)).to_owned()),
            reason: outcome.map(|outcome| outcome.ending.name().to_owned()),
            seconds: [0.0; 2],
            fault: None,
            stage: None,
        }
    }

    pub fn parse(line: &[u8]) -> Result<Self> {
        // The caller names the line, and the parser's own count would contradict it.
        let record: Self = parse_versioned(line.trim_ascii_end(), FORMAT)
            .map_err(|error| anyhow!(error.to_string().replace(" at line 1 column ", " at column ")))?;
        ensure!(record.seconds.iter().all(|seconds| (0.0..1e12).contains(seconds)), "the seconds are out of range");
        Ok(record)
    }

    pub fn game(&self) -> Result<Game> {
        let mut game = Game::from_position(Variant::named(&self.variant)?, &self.start)?;
        for (index, mv) in self.moves.iter().enumerate() {
            game.play(None, mv).with_context(|| format!("move {}", index + 1))?;
        }
        Ok(game)
    }

    /// The winner of a finished game; `None` for a draw.
    pub fn winning_side(&self) -> Result<Option<Side>> {
        match self.winner.as_deref().context("the game is unfinished")? {
            "draw" => Ok(None),
            name => Variant::named(&self.variant)?
                .side(name)
                .map(Some)
                .with_context(|| format!("the winner is {}", quote(name))),
        }
    }
}
