//! The players' thinking output: the value, depth, node count and time of each move.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Depth {
    Plies(u32),
    /// The engine's own word, such as `exact` or `100%`.
    Word(String),
}

/// What is known about the search for one move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveStats {
    /// From the mover's point of view, in discs or seeds.
    pub value: Option<f64>,
    pub depth: Option<Depth>,
    pub nodes: Option<u64>,
    pub seconds: Option<f64>,
}

impl MoveStats {
    pub const NONE: Self = Self { value: None, depth: None, nodes: None, seconds: None };

    /// Fills in the missing fields from `other`.
    pub fn fill_from(&mut self, other: Self) {
        self.value = self.value.or(other.value);
        self.depth = self.depth.take().or(other.depth);
        self.nodes = self.nodes.or(other.nodes);
        self.seconds = self.seconds.or(other.seconds);
    }
}

/// The stats of a line as JSONL stores them: a list for each field, with an entry for each move. A list is empty if no
/// move has that field.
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
    /// Unknown keys, which are kept so that they can be written back.
    #[serde(flatten)]
    pub other: serde_json::Map<String, serde_json::Value>,
}

impl Thinking {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds the stats of the move that follows the first `plies` moves.
    pub fn add(&mut self, plies: usize, stats: MoveStats) {
        fn add<T: Clone>(list: &mut Vec<Option<T>>, plies: usize, entry: Option<T>) {
            if entry.is_some() || !list.is_empty() {
                list.resize(plies, None);
                list.push(entry);
            }
        }
        add(&mut self.values, plies, stats.value);
        add(&mut self.depths, plies, stats.depth);
        add(&mut self.nodes, plies, stats.nodes);
        add(&mut self.seconds, plies, stats.seconds);
    }

    /// The stats of the move that follows the first `plies` moves.
    pub fn get(&self, plies: usize) -> MoveStats {
        fn get<T: Clone>(list: &[Option<T>], plies: usize) -> Option<T> {
            list.get(plies).cloned().flatten()
        }
        let (value, seconds) = (get(&self.values, plies), get(&self.seconds, plies));
        MoveStats { value, depth: get(&self.depths, plies), nodes: get(&self.nodes, plies), seconds }
    }
}

/// Rounds to whole microseconds, which removes the error that sums of decimal fractions leave.
pub fn in_microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}
