//! The `[[player]]` tables of an event's file.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::{Spanned, Value};

use super::toml_text::TomlText;
use crate::support::text::{quote, unknown_name_message};
use crate::tools::arena::engines::config::EngineConfig;
use crate::tools::arena::migration::{self, StoredNames};
use crate::tools::arena::player_name::{PlayerName, normalize};

pub type RawPlayer = BTreeMap<String, Spanned<Value>>;

/// The keys that say nothing about whether a player is a human or an engine.
const COMMON_KEYS: [&str; 3] = ["name", "formerly", "withdrawn"];
/// The other keys that a human may have.
const HUMAN_KEYS: [&str; 2] = ["human", "tc"];

pub struct EventPlayer {
    /// For a human, this holds only the name and the clock.
    pub config: EngineConfig,
    pub is_human: bool,
    pub has_withdrawn: bool,
    name_forms: PlayerName,
}

impl EventPlayer {
    /// Paths are relative to `base_folder`, so that the event can be resumed from any working directory.
    pub fn read(toml: &TomlText, keys: &Spanned<RawPlayer>, base_folder: &Path) -> Result<Self> {
        let mut config = EngineConfig::default();
        let mut is_human = false;
        let mut has_withdrawn = false;
        let mut former = Vec::new();
        for (key, value) in keys.get_ref() {
            let as_bool = |value: &Value| value.as_bool().with_context(|| format!("{key} must be true or false"));
            match key.as_str() {
                "human" => is_human = toml.with_location(value, as_bool)?,
                "withdrawn" => has_withdrawn = toml.with_location(value, as_bool)?,
                "formerly" => former = read_former_names(toml, value),
                _ => toml.with_location(value, |value| set_key(&mut config, key, value))?,
            }
        }
        let as_written = match keys.get_ref().get("name") {
            Some(name) if name.get_ref().is_integer() || name.get_ref().is_float() => toml.as_written(name).to_owned(),
            _ => config.name.clone(),
        };
        let name_forms = PlayerName { as_written, as_parsed: config.name.clone(), former };
        config.name = name_forms.normalized();
        toml.with_location(keys, |keys| check_keys(keys, &config.name, is_human))?;
        config.dir = Some(Path::new(".").join(base_folder).join(config.dir.take().unwrap_or_default()));
        Ok(Self { config, is_human, has_withdrawn, name_forms })
    }

    pub fn name(&self) -> &str {
        &self.config.name
    }

    /// Refuses a name, current or former, that the other player has too.
    pub fn check_name_differs(&self, other: &Self, stored_names: &StoredNames) -> Result<()> {
        let (own, other) = (&self.name_forms, &other.name_forms);
        let Some(shared) = own.aliases().find(|alias| other.aliases().any(|taken| taken == *alias)) else {
            return Ok(());
        };
        let is_lookalike = own.is_lookalike_of(other);
        if is_lookalike && stored_names.allows_lookalikes(own, other) {
            return Ok(());
        }
        let why = if is_lookalike { "; spaces and Unicode forms do not tell names apart" } else { "" };
        bail!("the name {} is taken{why}", quote(&shared))
    }
}

fn check_keys(keys: &RawPlayer, name: &str, is_human: bool) -> Result<()> {
    ensure!(!name.is_empty(), "this player has no name");
    let other_keys: Vec<&str> = keys.keys().map(String::as_str).filter(|key| !COMMON_KEYS.contains(key)).collect();
    // Otherwise, a forgotten `human = true` would make Sowflip play under a human's name.
    ensure!(!other_keys.is_empty(), "{} needs human = true, or an engine key such as depth", quote(name));
    if is_human && let Some(key) = other_keys.iter().find(|key| !HUMAN_KEYS.contains(key)) {
        bail!("{} is human, and so cannot have the engine key {}", quote(name), quote(key));
    }
    Ok(())
}

/// The key `formerly` takes one name or a list of names.
fn read_former_names(toml: &TomlText, value: &Spanned<Value>) -> Vec<String> {
    let name_of = |name: &Value| match name {
        Value::String(text) => normalize(text),
        other => other.to_string(),
    };
    match value.get_ref() {
        Value::Float(_) => vec![toml.as_written(value).to_owned()],
        Value::Array(names) => names.iter().map(name_of).collect(),
        name => vec![name_of(name)],
    }
}

/// Gives players the names that the folder of an earlier release requires.
pub fn keep_stored_names(players: &mut [EventPlayer], stored_names: &StoredNames) {
    for index in 0..players.len() {
        let mut others: Vec<&PlayerName> = players.iter().map(|player| &player.name_forms).collect();
        let own = others.remove(index);
        if let Some(name) = stored_names.name_to_keep(own, &others) {
            players[index].config.name = name;
        }
    }
}

/// Reads a reference to a player. Players often go by number, and a number needs no quotes.
pub fn read_name(toml: &TomlText, value: &Spanned<Value>) -> Result<String> {
    toml.with_location(value, |name| match name {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(_) | Value::Float(_) => Ok(toml.as_written(value).to_owned()),
        _ => bail!("a player's name must be text in quotes, or a number"),
    })
}

/// The index of the player that a value in the file refers to.
pub fn lookup(players: &[EventPlayer], toml: &TomlText, value: &Spanned<Value>) -> Result<usize> {
    let name = read_name(toml, value)?;
    let error =
        || unknown_name_message("player", &name, players.iter().map(EventPlayer::name), "each needs a [[player]]");
    toml.with_location(value, |_| index_of(players, &name).with_context(error))
}

/// Finds a player by name. An exact match takes precedence over a normalized or former name.
pub fn index_of(players: &[EventPlayer], name: &str) -> Option<usize> {
    let names = || players.iter().map(|player| &player.name_forms);
    names()
        .position(|known| known.as_written == name)
        .or_else(|| names().position(|known| known.aliases().any(|alias| alias == normalize(name))))
        .or_else(|| names().position(|known| migration::was_stored_as(known, name)))
}

/// Sets an engine key from a TOML value. A table, such as `option.hash = 16`, sets one dotted key for each entry.
pub fn set_key(config: &mut EngineConfig, key: &str, value: &Value) -> Result<()> {
    match value {
        Value::String(text) => config.set(key, text),
        Value::Array(values) if ["arg", "init"].contains(&key) => {
            values.iter().try_for_each(|value| set_key(config, key, value))
        }
        Value::Table(options) => {
            options.iter().try_for_each(|(name, value)| set_key(config, &format!("{key}.{name}"), value))
        }
        Value::Array(_) => bail!("{} takes one value", quote(key)),
        scalar => config.set(key, &scalar.to_string()),
    }
}
