//! The organiser's file, in TOML. Every mistake in it is named with its line.

mod players;
mod results;
mod source;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::Stage;
use super::store::StoredNames;
use crate::engine::{Clock, Variant};
use crate::record::jsonl::GameRecord;
use crate::support::text::{quote, unknown};
use crate::tools::arena::engines::client::check_dialect;
use crate::tools::arena::engines::entrant::Entrant;
use players::{Entry, Keys};
use results::RawGame;
pub use results::{Decision, Typed};
use source::Source;

const FORMAT: u32 = 1;
const MOST_PLAYERS: usize = 64;
const MOST_ROUNDS: u32 = 99;
const POOL_VARIANT: &str = "othello6";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawFile {
    format: Option<Spanned<u32>>,
    title: Option<String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    player: Vec<Spanned<Keys>>,
    #[serde(default)]
    pool: RawStage,
    #[serde(default, rename = "final")]
    finale: RawStage,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct RawStage {
    variant: Option<Spanned<String>>,
    best_of: Option<Spanned<u32>>,
    first: Option<Spanned<Value>>,
    tc: Option<Spanned<Value>>,
    #[serde(default)]
    result: Vec<RawGame>,
    /// The same as `result`; it reads better for a game that is only arranged.
    #[serde(default)]
    game: Vec<RawGame>,
}

pub struct EventFile {
    pub name: String,
    pub title: String,
    pub seed: u64,
    pub players: Vec<Entry>,
    variants: [&'static Variant; 2],
    /// For each stage, the clock of a person who has none of their own.
    clocks: [Option<Clock>; 2],
    pub pool: Vec<Typed>,
    pub rounds: Vec<Typed>,
    pub best_of: usize,
    /// Who starts the final, and the place that says so.
    pub final_first: Option<(usize, String)>,
}

impl EventFile {
    /// The `folder` of the event's games has a say in how its players are spelled.
    pub fn read(path: &Path, folder: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let raw: RawFile = source.parse()?;
        if let Some(format) = raw.format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
            bail!("{}: format {format} is unknown to this version of sowflip", source.place(format.span()));
        }
        if let Some(span) = raw.pool.best_of.as_ref().map(Spanned::span).or(raw.pool.first.as_ref().map(Spanned::span))
        {
            bail!("{}: this belongs under [final]; for a pool game, put first beside its players", source.place(span));
        }
        let variants = variants(&source, &raw)?;
        let mut file = Self {
            name: source.name.clone(),
            title: raw.title.clone().unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into()),
            seed: raw.seed,
            players: read_players(&source, &raw, path.parent().unwrap_or(path), variants, &StoredNames::read(folder)?)?,
            variants,
            clocks: [clock(&source, &raw.pool)?, clock(&source, &raw.finale)?],
            pool: Vec::new(),
            rounds: Vec::new(),
            best_of: 3,
            final_first: None,
        };
        file.pool = file.typed_games(&source, &raw.pool, Stage::Pool)?;
        file.rounds = file.typed_games(&source, &raw.finale, Stage::Final)?;
        if let Some(best_of) = &raw.finale.best_of {
            ensure!(
                (1..=MOST_ROUNDS).contains(best_of.get_ref()),
                "{}: best_of must be 1 to {MOST_ROUNDS}",
                source.place(best_of.span())
            );
            file.best_of = *best_of.get_ref() as usize;
        }
        if let Some(first) = &raw.finale.first {
            file.final_first = Some((file.player_named(&source, first)?, source.place(first.span())));
        }
        Ok(file)
    }

    pub fn variant(&self, stage: Stage) -> &'static Variant {
        self.variants[stage as usize]
    }

    pub fn clock_of_person(&self, player: usize, stage: Stage) -> Option<Clock> {
        self.players[player].keys.full_clock().or(self.clocks[stage as usize])
    }

    pub fn names(&self, players: [usize; 2]) -> [String; 2] {
        players.map(|player| self.players[player].name().to_owned())
    }

    pub fn has_overruling(&self) -> bool {
        self.pool.iter().chain(&self.rounds).any(|typed| typed.overrules)
    }

    fn player_named(&self, source: &Source, name: &Spanned<Value>) -> Result<usize> {
        let text = players::name_in(source, name)?;
        let is_unknown = || unknown("player", &text, self.players.iter().map(Entry::name), "each needs a [[player]]");
        source.at(name, |_| players::number_of(&self.players, &text).with_context(is_unknown))
    }

    pub fn numbers_of(&self, record: &GameRecord) -> Result<[usize; 2]> {
        let [first, second] = record.players.each_ref().map(|name| {
            let advice = || format!("if that name has been corrected, give its player formerly = {}", quote(name));
            players::number_of(&self.players, name)
                .with_context(|| format!("unknown player {}; {}", quote(name), advice()))
        });
        Ok([first?, second?])
    }

    fn typed_games(&self, source: &Source, raw: &RawStage, stage: Stage) -> Result<Vec<Typed>> {
        let mut games: Vec<&RawGame> = raw.result.iter().chain(&raw.game).collect();
        games.sort_by_key(|game| game.players.span().start);
        games.into_iter().map(|game| Typed::read(self, source, game, stage)).collect()
    }
}

fn read_players(
    source: &Source,
    raw: &RawFile,
    folder: &Path,
    variants: [&Variant; 2],
    stored: &StoredNames,
) -> Result<Vec<Entry>> {
    let (mut entries, wrong_count) =
        (Vec::new(), || format!("{}: an event needs from 2 to {MOST_PLAYERS} of [[player]]", source.name));
    ensure!(raw.player.len() <= MOST_PLAYERS, wrong_count());
    for keys in &raw.player {
        let entry = Entry::read(source, keys, folder)?;
        source.at(&keys.get_ref()["name"], |_| {
            entries.iter().try_for_each(|other| entry.check_differs_from(other, stored))
        })?;
        source.at(keys, |_| variants.iter().try_for_each(|variant| check_dialect(&entry.keys, variant)))?;
        entries.push(entry);
    }
    ensure!(entries.len() >= 2, wrong_count());
    players::keep_stored_names(&mut entries, stored);
    Ok(entries)
}

fn clock(source: &Source, stage: &RawStage) -> Result<Option<Clock>> {
    let mut keys = Entrant::default();
    stage.tc.iter().try_for_each(|tc| source.at(tc, |tc| players::set_key(&mut keys, "tc", tc)))?;
    Ok(keys.full_clock())
}

/// A stage without a variant plays the other's game; for Othello, the pool's board is 6×6.
fn variants(source: &Source, raw: &RawFile) -> Result<[&'static Variant; 2]> {
    let named =
        |stage: &RawStage| stage.variant.as_ref().map(|name| source.at(name, |name| Variant::named(name))).transpose();
    let (pool, finale) = (named(&raw.pool)?, named(&raw.finale)?);
    let other_game = pool.or(finale).filter(|variant| variant.game != Variant::standard().game);
    Ok([
        pool.or(other_game).unwrap_or(Variant::named(POOL_VARIANT)?),
        finale.or(other_game).unwrap_or(Variant::standard()),
    ])
}
