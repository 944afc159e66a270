//! The options, and one table that describes them to every dialect.

use anyhow::{Result, anyhow, bail, ensure};

use super::strength::{FULL_STRENGTH, MAX_RATING};
use crate::search::{MAX_DEPTH, MAX_THREADS};
use crate::support::text::{printable, quote, unknown_name_message};

/// The value that an option takes in place of a path, for the data inside the program.
pub const BUILT_IN: &str = "builtin";

const DAY_IN_MS: u64 = 24 * 60 * 60 * 1000;

#[derive(Clone, Debug)]
pub struct Options {
    pub depth: u64,
    pub nodes: u64,
    pub movetime: u64,
    pub threads: u64,
    pub hash: u64,
    pub level: u64,
    pub rating: u64,
    pub overhead: u64,
    pub seed: Option<u64>,
    pub book: bool,
    pub ponder: bool,
    pub info: bool,
    pub json: bool,
    pub selective: bool,
    pub tablebase: String,
    pub bookfile: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            depth: 0,
            nodes: 0,
            movetime: 0,
            threads: 1,
            hash: 64,
            level: FULL_STRENGTH,
            rating: MAX_RATING,
            overhead: 30,
            seed: None,
            book: true,
            ponder: false,
            info: false,
            json: false,
            selective: true,
            tablebase: "auto".to_owned(),
            bookfile: BUILT_IN.to_owned(),
        }
    }
}

/// The limits for a client that is not trusted with the machine, such as a web page. It may not name files either.
#[derive(Clone, Copy)]
pub struct ResourceLimits {
    pub threads: u64,
    pub hash: u64,
}

impl ResourceLimits {
    pub(super) fn check(self, spec: &OptionSpec, options: &Options) -> Result<()> {
        let Self { threads, hash } = self;
        match spec.name {
            "threads" => ensure!(options.threads <= threads, "threads must be at most {threads} here"),
            "hash" => ensure!(options.hash <= hash, "hash must be at most {hash} here"),
            name => ensure!(!matches!(spec.kind, OptionKind::File { .. }), "{name} cannot be set here"),
        }
        Ok(())
    }
}

/// A value of the option `tablebase`.
#[derive(Clone, Copy)]
pub enum TablebaseChoice<'a> {
    Auto,
    BuiltIn,
    Off,
    Path(&'a str),
}

impl<'a> TablebaseChoice<'a> {
    pub fn of(value: &'a str) -> Self {
        match value.to_ascii_lowercase().as_str() {
            "auto" => Self::Auto,
            BUILT_IN => Self::BuiltIn,
            "off" => Self::Off,
            _ => Self::Path(value),
        }
    }
}

/// The values that an option takes, and the field that holds it.
pub enum OptionKind {
    Number {
        min: u64,
        max: u64,
        field: fn(&mut Options) -> &mut u64,
    },
    Switch(fn(&mut Options) -> &mut bool),
    Seed,
    /// A path, or one of the words that `range` names.
    File {
        range: &'static str,
        field: fn(&mut Options) -> &mut String,
    },
}

pub struct OptionSpec {
    pub name: &'static str,
    pub meaning: &'static str,
    pub kind: OptionKind,
}

const fn number(
    name: &'static str,
    min: u64,
    max: u64,
    field: fn(&mut Options) -> &mut u64,
    meaning: &'static str,
) -> OptionSpec {
    OptionSpec { name, meaning, kind: OptionKind::Number { min, max, field } }
}

const fn switch(name: &'static str, field: fn(&mut Options) -> &mut bool, meaning: &'static str) -> OptionSpec {
    OptionSpec { name, meaning, kind: OptionKind::Switch(field) }
}

const fn file(
    name: &'static str,
    range: &'static str,
    field: fn(&mut Options) -> &mut String,
    meaning: &'static str,
) -> OptionSpec {
    OptionSpec { name, meaning, kind: OptionKind::File { range, field } }
}

pub static OPTIONS: &[OptionSpec] = &[
    number("depth", 0, MAX_DEPTH as u64, |o| &mut o.depth, "plies to search; 0 for no limit"),
    number("nodes", 0, 10_u64.pow(15), |o| &mut o.nodes, "nodes to search; 0 for no limit"),
    number("movetime", 0, 365 * DAY_IN_MS, |o| &mut o.movetime, "milliseconds to search; 0 for no limit"),
    number("threads", 1, MAX_THREADS as u64, |o| &mut o.threads, "threads that search"),
    number("hash", 1, 1 << 24, |o| &mut o.hash, "MiB of memory for what searches learn"),
    number("level", 1, FULL_STRENGTH, |o| &mut o.level, "playing strength; 10 is full"),
    number("rating", 0, MAX_RATING, |o| &mut o.rating, "play like a person of this rating; 0 is random"),
    number("overhead", 0, 60_000, |o| &mut o.overhead, "milliseconds of a clock kept back for delays"),
    OptionSpec { name: "seed", meaning: "makes choices repeatable", kind: OptionKind::Seed },
    switch("book", |o| &mut o.book, "play from the opening book, at level 10"),
    switch("ponder", |o| &mut o.ponder, "think on the opponent's time"),
    switch("info", |o| &mut o.info, "show the thinking before each reply"),
    switch("selective", |o| &mut o.selective, "prune unlikely lines to see further"),
    file("tablebase", "a path, auto, builtin or off", |o| &mut o.tablebase, "the endgame table for Oware"),
    file("bookfile", "a path or builtin", |o| &mut o.bookfile, "the opening book"),
    switch("json", |o| &mut o.json, "answer with a line of JSON where the answer is a list"),
];

impl OptionSpec {
    pub fn named(name: &str) -> Result<&'static Self> {
        let names = OPTIONS.iter().map(|spec| spec.name);
        let spec = OPTIONS.iter().find(|spec| spec.name.eq_ignore_ascii_case(name));
        spec.ok_or_else(|| anyhow!(unknown_name_message("option", name, names, "the command 'options' lists them")))
    }

    pub fn value(&self, options: &Options) -> String {
        let mut options = options.clone();
        match self.kind {
            OptionKind::Number { field, .. } => field(&mut options).to_string(),
            OptionKind::Switch(field) => if *field(&mut options) { "on" } else { "off" }.to_owned(),
            OptionKind::Seed => options.seed.map_or("random".to_owned(), |seed| seed.to_string()),
            OptionKind::File { field, .. } => printable(field(&mut options)),
        }
    }

    pub fn range(&self) -> String {
        match self.kind {
            OptionKind::Number { min, max, .. } => format!("{min} to {max}"),
            OptionKind::Switch(_) => "on or off".to_owned(),
            OptionKind::Seed => format!("0 to {}, or random", u64::MAX),
            OptionKind::File { range, .. } => range.to_owned(),
        }
    }

    pub fn set(&self, options: &mut Options, text: &str) -> Result<()> {
        match (&self.kind, text.to_ascii_lowercase().as_str(), text.parse::<u64>()) {
            (OptionKind::Number { min, max, field }, _, Ok(value)) if (*min..=*max).contains(&value) => {
                *field(options) = value
            }
            (OptionKind::Switch(field), "on" | "true", _) => *field(options) = true,
            (OptionKind::Switch(field), "off" | "false", _) => *field(options) = false,
            (OptionKind::Seed, "random", _) => options.seed = None,
            (OptionKind::Seed, _, Ok(seed)) => options.seed = Some(seed),
            (OptionKind::File { field, .. }, ..) if !text.is_empty() => *field(options) = text.to_owned(),
            _ => bail!("{} must be {}, not {}", self.name, self.range(), quote(text)),
        }
        Ok(())
    }
}
