//! What the players thought of their moves, and how long they took.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Depth {
    Plies(u32),
    /// The engine's own word, such as `exact` or `100%`.
    Word(String),
}

/// As much as is known about one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thought {
    /// For the mover, in discs or seeds.
    pub value: Option<f64>,
    pub depth: Option<Depth>,
    pub nodes: Option<u64>,
    pub seconds: Option<f64>,
}

impl Thought {
    pub const NONE: Self = Self { value: None, depth: None, nodes: None, seconds: None };

    /// Takes the figures that it lacks from another.
    pub(super) fn fill_from(&mut self, other: Self) {
        self.value = self.value.or(other.value);
        self.depth = self.depth.take().or(other.depth);
        self.nodes = self.nodes.or(other.nodes);
        self.seconds = self.seconds.or(other.seconds);
    }
}

/// A game's thoughts, in lists that run beside its moves. A list is empty if nobody told that figure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thinking {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    depths: Vec<Option<Depth>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<Option<u64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub seconds: Vec<Option<f64>>,
    /// The keys that are not ours.
    #[serde(flatten)]
    pub(super) other: serde_json::Map<String, serde_json::Value>,
}

impl Thinking {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds the thought about the move that follows the first `plies`.
    pub fn add(&mut self, plies: usize, thought: Thought) {
        fn add<T: Clone>(list: &mut Vec<Option<T>>, plies: usize, figure: Option<T>) {
            if figure.is_some() || !list.is_empty() {
                list.resize(plies, None);
                list.push(figure);
            }
        }
        add(&mut self.values, plies, thought.value);
        add(&mut self.depths, plies, thought.depth);
        add(&mut self.nodes, plies, thought.nodes);
        add(&mut self.seconds, plies, thought.seconds);
    }

    /// The thought about the move that follows the first `plies`.
    pub(super) fn get(&self, plies: usize) -> Thought {
        fn get<T: Clone>(list: &[Option<T>], plies: usize) -> Option<T> {
            list.get(plies).cloned().flatten()
        }
        let (value, seconds) = (get(&self.values, plies), get(&self.seconds, plies));
        Thought { value, depth: get(&self.depths, plies), nodes: get(&self.nodes, plies), seconds }
    }
}

/// `[[HOURS:]MINUTES:]SECONDS`, with a decimal point or comma.
pub(super) fn parse_seconds(text: &str) -> Option<f64> {
    let add = |total: f64, field: &str| Some(total * 60.0 + parse_decimal(field)?);
    text.split(':').try_fold(0.0, add).filter(|seconds| (0.0..1e8).contains(seconds)).map(in_microseconds)
}

pub(super) fn parse_decimal(text: &str) -> Option<f64> {
    let text = Some(text.trim_ascii()).filter(|text| !text.is_empty())?;
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok().filter(|number: &f64| number.is_finite())
}

/// Drops the noise that sums of decimal fractions leave.
pub(super) fn in_microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

/// `61.5`, or on a clock `0:01:01.5`. Whole numbers are written much faster than fractions.
pub(super) fn write_seconds(seconds: f64, is_clock: bool, out: &mut String) {
    let microseconds = (seconds * 1e6 + 0.5) as u64;
    let (whole, mut fraction) = (microseconds / 1_000_000, microseconds % 1_000_000);
    let digit = |number: u64| char::from(b'0' + number as u8);
    match (is_clock, whole) {
        (true, ..60) => {
            out.push_str("0:00:");
            out.extend([whole / 10, whole % 10].map(digit));
        }
        (true, _) => _ = write!(out, "{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
        (false, ..10) => out.push(digit(whole)),
        (false, _) => _ = write!(out, "{whole}"),
    }
    out.extend((fraction > 0).then_some('.'));
    while fraction > 0 {
        out.push(digit(fraction / 100_000));
        fraction = fraction % 100_000 * 10;
    }
}
