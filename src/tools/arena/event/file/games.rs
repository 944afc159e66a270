//! The games that the organiser has entered in an event's file, such as under `[[pool.result]]`.

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::players::{self, EventPlayer};
use super::toml_text::TomlText;
use crate::engine::Variant;
use crate::support::text::quote;
use crate::tools::arena::event::stage::Stage;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RawGame {
    pub players: Spanned<Vec<Spanned<Value>>>,
    score: Option<Spanned<Vec<i64>>>,
    winner: Option<Spanned<Value>>,
    round: Option<Spanned<usize>>,
    first: Option<Spanned<Value>>,
    #[serde(default)]
    overrule: bool,
}

#[derive(Clone, Copy)]
pub enum EnteredResult {
    /// In the order of the entry's players.
    Score([u8; 2]),
    Walkover {
        winner: usize,
    },
}

/// An entry that gives a game's result, or says who starts the game, or both.
pub struct EnteredGame {
    /// In the order of the file, which says nothing about who starts.
    pub players: [usize; 2],
    /// `None` if the entry only says who starts.
    pub result: Option<EnteredResult>,
    /// Whether the entry replaces a result that the game already has.
    pub overrules: bool,
    pub starter: Option<usize>,
    /// The round of the final, counted from 1.
    pub round: Option<usize>,
    /// The entry's `file:line`.
    pub location: String,
}

impl EnteredGame {
    pub fn read(
        toml: &TomlText,
        raw: &RawGame,
        all_players: &[EventPlayer],
        stage: Stage,
        variant: &Variant,
    ) -> Result<Self> {
        let location = toml.location(raw.players.span());
        if stage == Stage::Pool
            && let Some(round) = &raw.round
        {
            bail!("{}: the pool's rounds are fixed; only the final has rounds to give", toml.location(round.span()));
        }
        let indices = raw.players.get_ref().iter().map(|name| players::lookup(all_players, toml, name));
        let players = match indices.collect::<Result<Vec<_>>>()?[..] {
            [a, b] if a != b => [a, b],
            _ => bail!("{location}: a game needs two different players"),
        };
        let player_in_game = |value: &Spanned<Value>| {
            let player = players::lookup(all_players, toml, value)?;
            let name = players::read_name(toml, value)?;
            ensure!(players.contains(&player), "{}: {} is not in this game", toml.location(value.span()), quote(&name));
            Ok(player)
        };
        let result = match (&raw.score, &raw.winner) {
            (Some(score), None) => {
                Some(EnteredResult::Score(toml.with_location(score, |score| read_score(score, variant))?))
            }
            (None, Some(winner)) => Some(EnteredResult::Walkover { winner: player_in_game(winner)? }),
            (Some(_), Some(_)) => {
                bail!("{location}: a game has a score, or else the winner of a walkover, but not both")
            }
            (None, None) => None,
        };
        let starter = raw.first.as_ref().map(player_in_game).transpose()?;
        let overrules = raw.overrule;
        let round = raw.round.as_ref().map(|round| *round.get_ref());
        let only_says_who_starts = starter.is_some() && !overrules;
        ensure!(result.is_some() || only_says_who_starts, "{location}: this game has no score");
        if overrules && stage == Stage::Final {
            ensure!(round.is_some(), "{location}: say which round this overrules");
        }
        Ok(Self { players, result, overrules, starter, round, location })
    }

    /// The other player of this game.
    pub fn opponent_of(&self, player: usize) -> usize {
        if self.players[0] == player { self.players[1] } else { self.players[0] }
    }
}

fn read_score(numbers: &[i64], variant: &Variant) -> Result<[u8; 2]> {
    let &[first, second] = numbers else { bail!("a score is two numbers") };
    match (u8::try_from(first), u8::try_from(second)) {
        (Ok(first), Ok(second)) if variant.can_end_at([first, second]) => Ok([first, second]),
        _ => bail!("{first}-{second} is an impossible score in {}", variant.name),
    }
}
