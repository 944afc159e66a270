//! An event's players, and the names by which results and stored games may call them.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use toml::{Spanned, Value};
use unicode_normalization::UnicodeNormalization;

use super::source::Source;
use crate::support::text::quote;
use crate::tools::arena::engines::entrant::Entrant;
use crate::tools::arena::event::store::StoredNames;

pub type Keys = BTreeMap<String, Spanned<Value>>;

const KEYS_OF_PEOPLE: [&str; 5] = ["name", "formerly", "withdrawn", "human", "tc"];

pub struct Entry {
    /// With the player's name. Of a person's keys, only the clock can be set.
    pub keys: Entrant,
    pub is_human: bool,
    pub has_withdrawn: bool,
    /// The name as the file has it.
    spelling: String,
    former_names: Vec<String>,
    /// The name as release 0.1.0 stored it, which for `1.10` is `1.1`.
    as_first_stored: String,
}

/// One spelling for all that look alike.
fn tidy(name: &str) -> String {
    let visible: String = name.nfc().filter(|letter| !['\u{200b}', '\u{feff}'].contains(letter)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Players often go by number, and a number needs no quotes.
pub fn name_in(source: &Source, value: &Spanned<Value>) -> Result<String> {
    source.at(value, |name| match name {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(_) | Value::Float(_) => Ok(source.spelling(value).to_owned()),
        _ => bail!("a player's name must be text in quotes, or a number"),
    })
}

impl Entry {
    pub fn read(source: &Source, keys: &Spanned<Keys>, folder: &Path) -> Result<Self> {
        let (mut entrant, mut is_human, mut has_withdrawn) = (Entrant::default(), false, false);
        let mut former_names = Vec::new();
        for (key, value) in keys.get_ref() {
            let switch = |value: &Value| value.as_bool().with_context(|| format!("{key} must be true or false"));
            source.at(value, |value| match key.as_str() {
                "human" => switch(value).map(|switch| is_human = switch),
                "withdrawn" => switch(value).map(|switch| has_withdrawn = switch),
                "formerly" => {
                    let text = |name: &Value| name.as_str().map_or_else(|| name.to_string(), tidy);
                    former_names =
                        value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(text).collect();
                    Ok(())
                }
                _ => set_key(&mut entrant, key, value),
            })?;
        }
        if let Some(number) = keys.get_ref().get("formerly").filter(|name| name.get_ref().is_float()) {
            former_names = vec![name_in(source, number)?];
        }
        let spelling = match keys.get_ref().get("name") {
            Some(name) if name.get_ref().is_integer() || name.get_ref().is_float() => name_in(source, name)?,
            _ => entrant.name.clone(),
        };
        let as_first_stored = std::mem::replace(&mut entrant.name, tidy(&spelling));
        source.at(keys, |keys| {
            ensure!(!entrant.name.is_empty(), "this player has no name");
            // Else a forgotten line would have our engine play under a person's name.
            let says_what_it_is = keys.keys().any(|key| !KEYS_OF_PEOPLE[..3].contains(&key.as_str()));
            ensure!(says_what_it_is, "{} needs human = true, or an engine key such as depth", quote(&entrant.name));
            if let Some(key) = keys.keys().find(|key| is_human && !KEYS_OF_PEOPLE.contains(&key.as_str())) {
                bail!("{} is human, and so cannot have the engine key {}", quote(&entrant.name), quote(key));
            }
            Ok(())
        })?;
        // Paths count from the file, so that the event can be resumed from anywhere.
        entrant.dir = Some(Path::new(".").join(folder).join(entrant.dir.take().unwrap_or_default()));
        Ok(Self { keys: entrant, is_human, has_withdrawn, spelling, former_names, as_first_stored })
    }

    pub fn name(&self) -> &str {
        &self.keys.name
    }

    fn tidy_names(&self) -> impl Iterator<Item = String> {
        [tidy(&self.spelling)].into_iter().chain(self.former_names.iter().cloned())
    }

    /// Refuses a name that is another's too. But release 0.1.0 told spellings apart, and its events must open.
    pub fn check_differs_from(&self, other: &Self, stored: &StoredNames) -> Result<()> {
        let Some(name) = self.tidy_names().find(|name| other.tidy_names().any(|taken| taken == *name)) else {
            return Ok(());
        };
        let are_both_stored = [self, other].iter().all(|entry| stored.names.contains(&entry.spelling));
        let is_by_spelling = self.spelling != other.spelling && tidy(&self.spelling) == tidy(&other.spelling);
        let why = if is_by_spelling { "; spaces and Unicode forms do not tell names apart" } else { "" };
        ensure!(is_by_spelling && (are_both_stored || stored.has_old_games), "the name {} is taken{why}", quote(&name));
        Ok(())
    }
}

/// A player who has games under an untidy name keeps it, and so do two who differ in nothing else.
pub fn keep_stored_names(players: &mut [Entry], stored: &StoredNames) {
    for index in 0..players.len() {
        let (own, others) = (&players[index], || players[..index].iter().chain(&players[index + 1..]));
        let is_anothers = others().any(|other| other.spelling == own.as_first_stored);
        if others().any(|other| tidy(&other.spelling) == own.name()) {
            players[index].keys.name = own.spelling.clone();
        } else if stored.names.contains(&own.as_first_stored)
            && !is_anothers
            && !own.former_names.contains(&tidy(&own.as_first_stored))
        {
            players[index].keys.name = own.as_first_stored.clone();
        }
    }
}

pub fn number_of(players: &[Entry], name: &str) -> Option<usize> {
    let find = |is_theirs: &dyn Fn(&Entry) -> bool| players.iter().position(is_theirs);
    find(&|player| player.spelling == name)
        .or_else(|| find(&|player| player.tidy_names().any(|known| known == tidy(name))))
        .or_else(|| find(&|player| player.as_first_stored == name))
}

pub fn set_key(entrant: &mut Entrant, key: &str, value: &Value) -> Result<()> {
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
