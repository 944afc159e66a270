//! The organiser's TOML file. Every error in it is reported with its line.

mod games;
mod players;
mod toml_text;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::adjourned;
use super::stage::Stage;
use crate::engine::{Clock, Variant};
use crate::record::jsonl::GameRecord;
use crate::support::text::quote;
use crate::tools::arena::engines::config::EngineConfig;
use crate::tools::arena::journal;
use crate::tools::arena::migration::StoredNames;
use games::RawGame;
pub use games::{EnteredGame, EnteredResult};
use players::{EventPlayer, RawPlayer};
use toml_text::TomlText;

const FORMAT: u32 = 1;
const MAX_PLAYERS: usize = 64;
const MAX_BEST_OF: u32 = 99;
const DEFAULT_BEST_OF: usize = 3;
const DEFAULT_POOL_VARIANT: &str = "othello6";

/// The file as TOML parses it, before any checks.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawFile {
    format: Option<Spanned<u32>>,
    title: Option<String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    player: Vec<Spanned<RawPlayer>>,
    #[serde(default)]
    pool: RawStage,
    #[serde(default, rename = "final")]
    final_stage: RawStage,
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
    /// A synonym of `result`, which reads better for an entry that only says who starts.
    #[serde(default)]
    game: Vec<RawGame>,
}

/// The checked contents of the file. Everywhere in an event, a player is an index into `players`.
pub struct EventFile {
    /// The file's name, for messages.
    pub name: String,
    pub title: String,
    pub seed: u64,
    pub players: Vec<EventPlayer>,
    /// Indexed by stage.
    variants: [&'static Variant; 2],
    /// For each stage, the clock of a human who has no `tc` of their own.
    default_clocks: [Option<Clock>; 2],
    pub pool_games: Vec<EnteredGame>,
    pub final_games: Vec<EnteredGame>,
    pub best_of: usize,
    /// The player who starts the final, and the `file:line` that says so.
    pub final_starter: Option<(usize, String)>,
}

impl EventFile {
    /// The event's `folder` is read too, because a player may have to keep the name that its stored games use.
    pub fn read(path: &Path, folder: &Path) -> Result<Self> {
        let toml = TomlText::read(path)?;
        let raw: RawFile = toml.parse()?;
        if let Some(format) = &raw.format
            && *format.get_ref() != FORMAT
        {
            bail!("{}: format {format} is unknown to this version of sowflip", toml.location(format.span()));
        }
        let best_of_in_pool = raw.pool.best_of.as_ref().map(Spanned::span);
        let first_in_pool = raw.pool.first.as_ref().map(Spanned::span);
        if let Some(span) = best_of_in_pool.or(first_in_pool) {
            bail!("{}: this belongs under [final]; for a pool game, put first beside its players", toml.location(span));
        }
        let variants = read_variants(&toml, &raw)?;
        let stored_names = read_stored_names(folder)?;
        let mut file = Self {
            name: toml.name.clone(),
            title: raw.title.clone().unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into()),
            seed: raw.seed,
            players: read_players(&toml, &raw, path.parent().unwrap_or(path), variants, &stored_names)?,
            variants,
            default_clocks: [read_clock(&toml, &raw.pool)?, read_clock(&toml, &raw.final_stage)?],
            pool_games: Vec::new(),
            final_games: Vec::new(),
            best_of: DEFAULT_BEST_OF,
            final_starter: None,
        };
        file.pool_games = file.read_games(&toml, &raw.pool, Stage::Pool)?;
        file.final_games = file.read_games(&toml, &raw.final_stage, Stage::Final)?;
        if let Some(best_of) = &raw.final_stage.best_of {
            ensure!(
                (1..=MAX_BEST_OF).contains(best_of.get_ref()),
                "{}: best_of must be 1 to {MAX_BEST_OF}",
                toml.location(best_of.span())
            );
            file.best_of = *best_of.get_ref() as usize;
        }
        if let Some(first) = &raw.final_stage.first {
            file.final_starter = Some((players::lookup(&file.players, &toml, first)?, toml.location(first.span())));
        }
        Ok(file)
    }

    pub fn variant(&self, stage: Stage) -> &'static Variant {
        self.variants[stage as usize]
    }

    pub fn human_clock(&self, player: usize, stage: Stage) -> Option<Clock> {
        self.players[player].config.initial_clock().or(self.default_clocks[stage as usize])
    }

    pub fn names(&self, players: [usize; 2]) -> [String; 2] {
        players.map(|player| self.players[player].name().to_owned())
    }

    pub fn has_human(&self, players: [usize; 2]) -> bool {
        players.iter().any(|&player| self.players[player].is_human)
    }

    pub fn has_overruling(&self) -> bool {
        self.pool_games.iter().chain(&self.final_games).any(|entered| entered.overrules)
    }

    /// The players of a stored game.
    pub fn players_of(&self, record: &GameRecord) -> Result<[usize; 2]> {
        let [first, second] = record.players.each_ref().map(|name| {
            let advice = || format!("if that name has been corrected, give its player formerly = {}", quote(name));
            players::index_of(&self.players, name)
                .with_context(|| format!("unknown player {}; {}", quote(name), advice()))
        });
        Ok([first?, second?])
    }

    /// A stage's `result` and `game` entries together, in the order of the file.
    fn read_games(&self, toml: &TomlText, raw: &RawStage, stage: Stage) -> Result<Vec<EnteredGame>> {
        let mut games: Vec<&RawGame> = raw.result.iter().chain(&raw.game).collect();
        games.sort_by_key(|game| game.players.span().start);
        games.into_iter().map(|game| EnteredGame::read(toml, game, &self.players, stage, self.variant(stage))).collect()
    }
}

fn read_stored_names(folder: &Path) -> Result<StoredNames> {
    let mut names = StoredNames::default();
    // A damaged file of adjourned games is reported when a game is to be played. It must not hide the standings.
    for saved in adjourned::read(folder).unwrap_or_default() {
        names.add(saved.game);
    }
    journal::read(&folder.join(journal::FILE_NAME), |game, _| {
        names.add(game);
        Ok(())
    })?;
    Ok(names)
}

fn read_players(
    toml: &TomlText,
    raw: &RawFile,
    base_folder: &Path,
    variants: [&Variant; 2],
    stored_names: &StoredNames,
) -> Result<Vec<EventPlayer>> {
    let wrong_count = || format!("{}: an event needs from 2 to {MAX_PLAYERS} of [[player]]", toml.name);
    ensure!(raw.player.len() <= MAX_PLAYERS, wrong_count());
    let mut players = Vec::new();
    for keys in &raw.player {
        let player = EventPlayer::read(toml, keys, base_folder)?;
        for other in &players {
            toml.with_location(&keys.get_ref()["name"], |_| player.check_name_differs(other, stored_names))?;
        }
        for variant in variants {
            toml.with_location(keys, |_| player.config.check_dialect(variant))?;
        }
        players.push(player);
    }
    ensure!(players.len() >= 2, wrong_count());
    players::keep_stored_names(&mut players, stored_names);
    Ok(players)
}

fn read_clock(toml: &TomlText, stage: &RawStage) -> Result<Option<Clock>> {
    let Some(tc) = &stage.tc else { return Ok(None) };
    let mut config = EngineConfig::default();
    toml.with_location(tc, |tc| players::set_key(&mut config, "tc", tc))?;
    Ok(config.initial_clock())
}

/// By default the pool plays Othello on 6×6, and the final on 8×8. But if one stage names a variant of another game,
/// the other stage defaults to that variant.
fn read_variants(toml: &TomlText, raw: &RawFile) -> Result<[&'static Variant; 2]> {
    let read = |stage: &RawStage| {
        stage.variant.as_ref().map(|name| toml.with_location(name, |name| Variant::named(name))).transpose()
    };
    let pool = read(&raw.pool)?;
    let final_stage = read(&raw.final_stage)?;
    let other_game = pool.or(final_stage).filter(|variant| variant.game != Variant::standard().game);
    Ok([
        pool.or(other_game).unwrap_or(Variant::named(DEFAULT_POOL_VARIANT)?),
        final_stage.or(other_game).unwrap_or(Variant::standard()),
    ])
}
