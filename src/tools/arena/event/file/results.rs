//! What an event's file says about single games.

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::EventFile;
use super::players::name_in;
use super::source::Source;
use crate::engine::Variant;
use crate::support::text::quote;
use crate::tools::arena::event::Stage;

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
pub enum Decision {
    /// In the order of the players as they were typed.
    Score([u8; 2]),
    Walkover {
        winner: usize,
    },
}

pub struct Typed {
    pub players: [usize; 2],
    /// `None` for a game that is only arranged.
    pub decision: Option<Decision>,
    pub overrules: bool,
    pub first: Option<usize>,
    /// Which round of the final it is, from 1.
    pub round: Option<usize>,
    /// As `file:line`.
    pub place: String,
}

impl Typed {
    pub fn read(file: &EventFile, source: &Source, game: &RawGame, stage: Stage) -> Result<Self> {
        let (place, variant) = (source.place(game.players.span()), file.variant(stage));
        if let Some(round) = game.round.as_ref().filter(|_| stage == Stage::Pool) {
            bail!("{}: the pool's rounds are fixed; only the final has rounds to give", source.place(round.span()));
        }
        let numbers = game.players.get_ref().iter().map(|name| file.player_named(source, name));
        let players = match numbers.collect::<Result<Vec<_>>>()?[..] {
            [one, another] if one != another => [one, another],
            _ => bail!("{place}: a game needs two different players"),
        };
        let one_of_them = |name: &Spanned<Value>| {
            let (number, text) = (file.player_named(source, name)?, name_in(source, name)?);
            ensure!(players.contains(&number), "{}: {} is not in this game", source.place(name.span()), quote(&text));
            Ok(number)
        };
        let decision = match (&game.score, &game.winner) {
            (Some(score), None) => Some(Decision::Score(source.at(score, |score| final_score(score, variant))?)),
            (None, Some(winner)) => Some(Decision::Walkover { winner: one_of_them(winner)? }),
            (Some(_), Some(_)) => bail!("{place}: a game has a score, or else the winner of a walkover, but not both"),
            (None, None) => None,
        };
        let (first, overrules) = (game.first.as_ref().map(one_of_them).transpose()?, game.overrule);
        let round = game.round.as_ref().map(|round| *round.get_ref());
        ensure!(decision.is_some() || first.is_some() && !overrules, "{place}: this game has no score");
        ensure!(!overrules || stage == Stage::Pool || round.is_some(), "{place}: say which round this overrules");
        Ok(Self { players, decision, overrules, first, round, place })
    }
}

fn final_score(numbers: &[i64], variant: &Variant) -> Result<[u8; 2]> {
    let &[first, second] = numbers else { bail!("a score is two numbers") };
    let score = u8::try_from(first).ok().zip(u8::try_from(second).ok()).map(<[u8; 2]>::from);
    score
        .filter(|&score| variant.can_end_at(score))
        .with_context(|| format!("{first}-{second} is an impossible score in {}", variant.name))
}
