//! The organiser's file, in TOML. Every mistake in it is named with its line.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::Stage;
use crate::app::arena::engines::client::check_dialect;
use crate::app::arena::engines::entrant::Entrant;
use crate::engine::Variant;
use crate::record::jsonl::GameRecord;
use crate::record::text::TextFile;
use crate::support::text::{printable, quote, unknown};

const FORMAT: u32 = 1;
const MOST_PLAYERS: usize = 64;
const MOST_ROUNDS: u32 = 99;
const LARGEST_FILE: usize = 4 << 20;
const POOL_VARIANT: &str = "othello6";

type Keys = BTreeMap<String, Spanned<Value>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawFile {
    format: Option<Spanned<u32>>,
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
    first: Option<Spanned<Name>>,
    #[serde(default)]
    result: Vec<RawGame>,
    /// The same as `result`; it reads better for a game that is only arranged.
    #[serde(default)]
    game: Vec<RawGame>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RawGame {
    players: Spanned<Vec<Spanned<Name>>>,
    score: Option<Spanned<Vec<i64>>>,
    round: Option<Spanned<usize>>,
    first: Option<Spanned<Name>>,
}

/// Players often go by number, and a number needs no quotes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a player's name must be text in quotes, or a whole number")]
enum Name {
    Text(String),
    Number(i64),
}

impl Name {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

pub struct Entry {
    pub name: String,
    /// `None` for a person.
    pub engine: Option<Entrant>,
}

/// What the file says about one game.
pub struct Typed {
    pub players: [usize; 2],
    pub score: Option<[u8; 2]>,
    pub first: Option<usize>,
    /// Which round of the final it is, from 1.
    pub round: Option<usize>,
    /// As `file:line`.
    pub place: String,
}

pub struct EventFile {
    pub name: String,
    pub seed: u64,
    pub players: Vec<Entry>,
    variants: [&'static Variant; 2],
    pub pool: Vec<Typed>,
    pub rounds: Vec<Typed>,
    pub best_of: usize,
    /// Who starts the final, and the place that says so.
    pub final_first: Option<(usize, String)>,
}

/// The file's text, for turning a span into a line.
struct Source {
    name: String,
    text: String,
}

impl Source {
    fn read(path: &Path) -> Result<Self> {
        let (mut file, mut text) = (TextFile::open(path)?, String::new());
        while let Some(line) = file.next_line()? {
            text.extend([&line, "\n"]);
            ensure!(text.len() <= LARGEST_FILE, "{} is larger than 4 MiB", file.name);
        }
        Ok(Self { name: file.name, text })
    }

    fn line_index(&self, span: &Range<usize>) -> usize {
        self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    fn place(&self, span: Range<usize>) -> String {
        format!("{}:{}", self.name, 1 + self.line_index(&span))
    }

    fn parse(&self) -> Result<RawFile> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = self.text.lines().nth(self.line_index(&span)).unwrap_or_default();
            let advice = line.chars().find_map(lookalike).map(|what| format!("; this line has {what}"));
            anyhow!("{}: {}{}", self.place(span), printable(error.message()), advice.unwrap_or_default())
        })
    }

    /// Reads a value; an error gets its line.
    fn at<T, R>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        read(value.get_ref()).with_context(|| self.place(value.span()))
    }
}

/// What word processors and web pages put for TOML's punctuation, which the eye cannot tell from it.
fn lookalike(character: char) -> Option<&'static str> {
    match character {
        '\u{2018}'..='\u{201f}' => Some("a curly quote, where TOML needs a straight one"),
        '\u{200b}' | '\u{feff}' => Some("an invisible character"),
        _ if character.is_whitespace() && !character.is_ascii() => {
            Some("a special space, where TOML needs a plain one")
        }
        _ => None,
    }
}

impl EventFile {
    pub fn read(path: &Path) -> Result<Self> {
        let source = Source::read(path)?;
        let raw = source.parse()?;
        if let Some(format) = raw.format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
            bail!("{}: format {format} is unknown to this version of sowflip", source.place(format.span()));
        }
        if let Some(span) = raw.pool.best_of.as_ref().map(Spanned::span).or(raw.pool.first.as_ref().map(Spanned::span))
        {
            bail!("{}: this belongs under [final]; for a pool game, put first beside its players", source.place(span));
        }
        let (name, seed, variants) = (source.name.clone(), raw.seed, variants(&source, &raw)?);
        let mut file = Self {
            name,
            seed,
            players: Vec::new(),
            variants,
            pool: Vec::new(),
            rounds: Vec::new(),
            best_of: 3,
            final_first: None,
        };
        for keys in &raw.player {
            let entry = file.entry(&source, keys, path.parent().unwrap_or(path))?;
            file.players.push(entry);
        }
        ensure!(
            (2..=MOST_PLAYERS).contains(&file.players.len()),
            "{}: an event needs from 2 to {MOST_PLAYERS} of [[player]]",
            file.name
        );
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
            file.final_first =
                Some((source.at(first, |name| file.number_of(&name.text()))?, source.place(first.span())));
        }
        Ok(file)
    }

    pub fn variant(&self, stage: Stage) -> &'static Variant {
        self.variants[stage as usize]
    }

    fn number_of(&self, name: &str) -> Result<usize> {
        let names = || self.players.iter().map(|player| player.name.as_str());
        names()
            .position(|known| known == name)
            .with_context(|| unknown("player", name, names(), "each needs a [[player]]"))
    }

    pub fn numbers_of(&self, record: &GameRecord) -> Result<[usize; 2]> {
        Ok([self.number_of(&record.players[0])?, self.number_of(&record.players[1])?])
    }

    fn entry(&self, source: &Source, keys: &Spanned<Keys>, folder: &Path) -> Result<Entry> {
        let (mut entrant, mut is_human) = (Entrant::default(), false);
        for (key, value) in keys.get_ref() {
            source.at(value, |value| {
                match (key.as_str(), value) {
                    ("human", value) => is_human = value.as_bool().context("human must be true or false")?,
                    _ => set_key(&mut entrant, key, value)?,
                }
                ensure!(
                    key != "name" || self.number_of(&entrant.name).is_err(),
                    "the name {} is taken",
                    quote(&entrant.name)
                );
                Ok(())
            })?;
        }
        source.at(keys, |keys| {
            ensure!(!entrant.name.is_empty(), "this player has no name");
            // Else a forgotten line would have our engine play under a person's name.
            ensure!(keys.len() > 1, "{} needs human = true, or an engine key such as depth", quote(&entrant.name));
            let engine_key = keys.keys().find(|key| !["name", "human"].contains(&key.as_str()));
            if let Some(key) = engine_key.filter(|_| is_human) {
                bail!("{} is human, and so cannot have the engine key {}", quote(&entrant.name), quote(key));
            }
            // Paths count from the file, so that the event can be resumed from anywhere.
            entrant.dir = Some(Path::new(".").join(folder).join(entrant.dir.take().unwrap_or_default()));
            self.variants.iter().try_for_each(|variant| check_dialect(&entrant, variant))?;
            Ok(Entry { name: entrant.name.clone(), engine: (!is_human).then_some(entrant) })
        })
    }

    fn typed_games(&self, source: &Source, raw: &RawStage, stage: Stage) -> Result<Vec<Typed>> {
        let mut games: Vec<&RawGame> = raw.result.iter().chain(&raw.game).collect();
        games.sort_by_key(|game| game.players.span().start);
        games.into_iter().map(|game| self.typed_game(source, game, stage)).collect()
    }

    fn typed_game(&self, source: &Source, game: &RawGame, stage: Stage) -> Result<Typed> {
        let (place, variant) = (source.place(game.players.span()), self.variant(stage));
        if let Some(round) = game.round.as_ref().filter(|_| stage == Stage::Pool) {
            bail!("{}: only the final has rounds", source.place(round.span()));
        }
        let numbers = game.players.get_ref().iter().map(|name| source.at(name, |name| self.number_of(&name.text())));
        let players = match numbers.collect::<Result<Vec<_>>>()?[..] {
            [one, another] if one != another => [one, another],
            _ => bail!("{place}: a game needs two different players"),
        };
        let starter = |name: &Name| {
            let number = self.number_of(&name.text())?;
            ensure!(players.contains(&number), "{} is not in this game", quote(&name.text()));
            Ok(number)
        };
        let score =
            game.score.as_ref().map(|score| source.at(score, |score| final_score(score, variant))).transpose()?;
        let first = game.first.as_ref().map(|first| source.at(first, starter)).transpose()?;
        ensure!(score.is_some() || first.is_some(), "{place}: this game has no score");
        Ok(Typed { players, score, first, round: game.round.as_ref().map(|round| *round.get_ref()), place })
    }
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

fn set_key(entrant: &mut Entrant, key: &str, value: &Value) -> Result<()> {
    match value {
        Value::String(text) => entrant.set(key, text),
        Value::Array(values) if ["arg", "init"].contains(&key) => {
            values.iter().try_for_each(|value| set_key(entrant, key, value))
        }
        Value::Table(options) => {
            options.iter().try_for_each(|(name, value)| set_key(entrant, &format!("{key}.{name}"), value))
        }
        Value::Array(_) => bail!("{} takes one value", quote(key)),
        plain => entrant.set(key, &plain.to_string()),
    }
}

fn final_score(numbers: &[i64], variant: &Variant) -> Result<[u8; 2]> {
    let &[first, second] = numbers else { bail!("a score is two numbers") };
    let score = u8::try_from(first).ok().zip(u8::try_from(second).ok()).map(<[u8; 2]>::from);
    score
        .filter(|&score| (variant.can_end_at)(score))
        .with_context(|| format!("{first}-{second} is an impossible score in {}", variant.name))
}
