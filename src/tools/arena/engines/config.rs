//! An engine's configuration, which the user gives in keys such as `cmd=gtp-rhino` and `tc=10+0.1`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::engine::{Clock, TimeControl, Variant};
use crate::search::MAX_DEPTH;
use crate::support::text::{quote, unknown_name_message};

const KEYS: [&str; 13] = [
    "name",
    "cmd",
    "arg",
    "dir",
    "proto",
    "option.NAME",
    "depth",
    "nodes",
    "movetime",
    "tc",
    "timemargin",
    "timeout",
    "init",
];

pub const LIMIT_KEYS: [&str; 4] = ["depth", "nodes", "movetime", "tc"];

const DEFAULT_MARGIN_MS: u64 = 100;
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_SECONDS: f64 = 1e7;
const MAX_MS: u64 = MAX_SECONDS as u64 * 1000;

/// The protocol that an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Native,
    Gtp,
    Uci,
    NBoard,
}

impl Dialect {
    /// The value of the key `proto`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::Gtp => "gtp",
            Self::Uci => "uci",
            Self::NBoard => "nboard",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Native => "the native protocol",
            Self::Gtp => "GTP",
            Self::Uci => "UCI",
            Self::NBoard => "NBoard's protocol",
        }
    }

    /// Whether every command gets a reply that begins with `=` or `?`.
    pub fn is_gtp_like(self) -> bool {
        matches!(self, Self::Native | Self::Gtp)
    }
}

/// Each field is named after its key, and is stored under that name in `match.json`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, expecting = "an engine's settings")]
pub struct EngineConfig {
    pub name: String,
    /// The program to run. `None` means Sowflip itself.
    pub cmd: Option<String>,
    pub arg: Vec<String>,
    pub dir: Option<PathBuf>,
    pub proto: Dialect,
    pub option: BTreeMap<String, String>,
    pub depth: Option<u64>,
    pub nodes: Option<u64>,
    /// In milliseconds.
    pub movetime: Option<u64>,
    /// The main time and the increment, in seconds.
    pub tc: Option<[f64; 2]>,
    /// The milliseconds by which a move may exceed its time limit.
    pub timemargin: Option<u64>,
    /// The seconds of silence that count as a hang.
    pub timeout: Option<f64>,
    /// Raw protocol lines to send before each game.
    pub init: Vec<String>,
}

fn parse_integer(key: &str, text: &str, max: u64) -> Result<u64> {
    let value = text.parse().ok().filter(|&value| value <= max);
    value.with_context(|| format!("{key} must be a number from 0 to {max}, not {}", quote(text)))
}

fn parse_seconds(text: &str) -> Option<f64> {
    text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds))
}

/// Parses `MAIN` or `MAIN+INCREMENT`.
fn parse_time_control(text: &str) -> Option<[f64; 2]> {
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let main = parse_seconds(main).filter(|&main| main > 0.0)?;
    Some([main, parse_seconds(increment)?])
}

impl EngineConfig {
    pub fn from_keys<'a>(pairs: impl IntoIterator<Item = &'a (String, String)>) -> Result<Self> {
        let mut config = Self::default();
        for (key, value) in pairs {
            config.set(key, value)?;
        }
        Ok(config)
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        // A line break would let one value send a second command.
        ensure!(
            key == "arg" || !format!("{key}{value}").contains(char::is_control),
            "{} holds a control character",
            quote(key)
        );
        ensure!(key == "arg" || !value.is_empty(), "{} has no value", quote(key));
        // A limit of 0 means no limit.
        let limit = |max| parse_integer(key, value, max).map(|value| (value > 0).then_some(value));
        match key {
            "name" => self.name = value.to_owned(),
            "cmd" => self.cmd = Some(value.to_owned()),
            "arg" => self.arg.push(value.to_owned()),
            "dir" => self.dir = Some(value.into()),
            "init" => self.init.push(value.to_owned()),
            "depth" => self.depth = limit(MAX_DEPTH.into())?,
            "nodes" => self.nodes = limit(10_u64.pow(15))?,
            "movetime" => self.movetime = limit(MAX_MS)?,
            "timemargin" => self.timemargin = Some(parse_integer(key, value, MAX_MS)?),
            "timeout" => {
                let timeout = parse_seconds(value).filter(|&timeout| timeout > 0.0);
                self.timeout =
                    Some(timeout.with_context(|| format!("timeout must be seconds above 0, not {}", quote(value)))?);
            }
            "tc" => {
                let error = || format!("tc must be seconds above 0, as in 10 or 10+0.1, not {}", quote(value));
                self.tc = Some(parse_time_control(value).with_context(error)?);
            }
            "proto" => {
                self.proto = serde_json::from_value(value.to_lowercase().into())
                    .ok()
                    .with_context(|| format!("proto must be native, gtp, uci or nboard, not {}", quote(value)))?;
            }
            _ => match key.strip_prefix("option.") {
                Some(name) if !name.is_empty() => {
                    self.option.insert(name.to_owned(), value.to_owned());
                }
                _ => bail!(unknown_name_message("engine key", key, KEYS, &format!("the keys are {}", KEYS.join(", ")))),
            },
        }
        Ok(())
    }

    /// Refuses a variant or a limit that the engine's protocol cannot express.
    pub fn check_dialect(&self, variant: &Variant) -> Result<()> {
        if matches!(self.proto, Dialect::Native | Dialect::Uci) {
            return Ok(());
        }
        let (name, dialect) = (quote(&self.name), self.proto.title());
        let is_othello = variant.board_size.is_some();
        ensure!(is_othello, "engine {name}: {dialect} cannot play {}", variant.name);
        if let Some(why) = self.limits().find_map(|key| self.why_unfit(key)) {
            bail!("engine {name}: {why}; use the engine's own arg= or init=");
        }
        Ok(())
    }

    /// Says why the engine's protocol cannot express the limit with this key, if it cannot.
    pub fn why_unfit(&self, key: &str) -> Option<String> {
        let dialect = self.proto.title();
        match (self.proto, key) {
            (Dialect::Gtp, "depth" | "nodes") | (Dialect::NBoard, "movetime" | "nodes") => {
                Some(format!("{dialect} has no {key} limit"))
            }
            (Dialect::Gtp, "movetime" | "tc") if self.tc.is_some() && self.movetime.is_some() => {
                Some(format!("{dialect} cannot have both tc and movetime"))
            }
            _ => None,
        }
    }

    /// The program's file name without its extension.
    pub fn program_name(&self) -> String {
        let stem = self.cmd.as_ref().and_then(|cmd| Path::new(cmd).file_stem());
        stem.map_or("sowflip".to_owned(), |stem| stem.to_string_lossy().into_owned())
    }

    /// Finds the program: first in `dir`, then relative to the current folder or on the `PATH`.
    pub fn program(&self) -> Result<PathBuf> {
        let Some(cmd) = &self.cmd else { return Ok(crate::tools::own_program::file()?) };
        let in_dir = self.dir.as_ref().and_then(|dir| which::which(std::path::absolute(dir.join(cmd)).ok()?).ok());
        let found = in_dir.or_else(|| which::which(cmd).ok());
        let missing = || format!("engine {} cannot start: {}", quote(&self.name), self.why_missing(cmd));
        Ok(std::path::absolute(found.with_context(missing)?)?)
    }

    fn why_missing(&self, cmd: &str) -> String {
        if Path::new(cmd).exists() || self.dir.as_ref().is_some_and(|dir| dir.join(cmd).exists()) {
            return format!(
                "{} is there, but cannot be run; is it executable, and given with its folder? \
                 A script can also be run by its interpreter, as in cmd=python3 arg=bot.py",
                quote(cmd)
            );
        }
        let advice = if cmd.contains(' ') { "; each argument needs an arg= of its own" } else { "" };
        format!("no program {} was found{advice}", quote(cmd))
    }

    /// The keys of the search limits that are set.
    pub fn limits(&self) -> impl Iterator<Item = &'static str> {
        let are_set = [self.depth.is_some(), self.nodes.is_some(), self.movetime.is_some(), self.tc.is_some()];
        LIMIT_KEYS.into_iter().zip(are_set).filter_map(|(key, is_set)| is_set.then_some(key))
    }

    pub fn remove_limit(&mut self, key: &str) {
        self.depth.take_if(|_| key == "depth");
        self.nodes.take_if(|_| key == "nodes");
        self.movetime.take_if(|_| key == "movetime");
        self.tc.take_if(|_| key == "tc");
    }

    pub fn has_limit(&self) -> bool {
        self.limits().next().is_some()
    }

    pub fn time_control(&self) -> Option<[Duration; 2]> {
        self.tc.map(|tc| tc.map(Duration::from_secs_f64))
    }

    pub fn initial_clock(&self) -> Option<Clock> {
        self.time_control().map(|[main, increment]| Clock::new(TimeControl::Game { main, increment }))
    }

    pub fn time_per_move(&self) -> Option<Duration> {
        self.movetime.map(Duration::from_millis)
    }

    /// How long a move may take before the engine loses on time. `None` if there is no time limit.
    pub fn time_allowed(&self, clock: Option<Clock>) -> Option<Duration> {
        let time_left = clock.map(|clock| clock.left());
        let limit = [self.time_per_move(), time_left].into_iter().flatten().min()?;
        Some(limit + self.margin())
    }

    pub fn margin(&self) -> Duration {
        Duration::from_millis(self.timemargin.unwrap_or(DEFAULT_MARGIN_MS))
    }

    pub fn silence_timeout(&self) -> Duration {
        self.timeout.map_or(DEFAULT_TIMEOUT, Duration::from_secs_f64)
    }
}
