//! Endgame tablebases: how the search probes one, and how one is generated. Only the game knows what the bytes mean.

use std::sync::Arc;

use anyhow::Result;

use crate::rules::{Margin, Move, Rules};

/// In a file, the values come after a header of this size.
pub const HEADER_BYTES: usize = 128;

/// A game without a tablebase keeps the default methods.
pub trait HasTablebase: Rules {
    /// The generator of a tablebase for this position's rules.
    fn tablebase_generator(&self) -> Option<Box<dyn TablebaseGenerator>> {
        None
    }

    /// The layers that come with the program, if they are for this position's rules. They have the latest format.
    fn built_in_tablebase(&self) -> &'static [u8] {
        &[]
    }

    /// Whether a repetition ends the game with the score as it stands. The tablebase's two bounds are then equal.
    fn has_exact_tablebase(&self) -> bool {
        false
    }

    /// A lower and an upper bound on the final margin with best play, if `tablebase` has this position.
    /// They hold only while no earlier position can be repeated.
    fn margin_bounds(&self, _tablebase: &TablebaseView) -> Option<(Margin, Margin)> {
        None
    }

    /// The final margin, if `tablebase` proves it. In a game that is played for the win, it is a lower bound for the
    /// winner.
    fn proven_margin(&self, _tablebase: &TablebaseView) -> Option<Margin> {
        None
    }

    /// The move of the tablebase's strategy. A side that always plays it gets its bound. A move that merely keeps the
    /// bound may close a cycle at the wrong place.
    fn strategy_move(&self, _tablebase: &TablebaseView) -> Option<Move> {
        None
    }
}

/// What a table holds. The number is the version in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The bounds that can be forced without choosing where a repetition falls.
    Plain = 1,
    /// The better bounds of a side that steers the repetition, and the strategy that does so.
    Steering = 2,
}

impl Format {
    pub const LATEST: Self = Self::Steering;

    pub fn of_version(version: u32) -> Option<Self> {
        [Self::Plain, Self::Steering].into_iter().find(|&format| format as u32 == version)
    }
}

/// A table's contents. A layer has all positions with the same number of seeds, and the smallest comes first.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub format: Format,
    pub bytes: &'a [u8],
}

impl<'a> Layers<'a> {
    pub const NONE: Self = Self::latest(&[]);

    pub const fn latest(bytes: &'a [u8]) -> Self {
        Self { format: Format::LATEST, bytes }
    }
}

/// The owner of a table's contents, such as an open file.
pub trait HasLayers: Send + Sync {
    fn layers(&self) -> Layers<'_>;
}

/// The tablebase that a search probes.
#[derive(Clone)]
pub enum Tablebase {
    Off,
    BuiltIn,
    Supplied(Arc<dyn HasLayers>),
}

/// The tables for one set of rules. The built-in one is asked first, since the other may have an older format.
#[derive(Clone, Copy)]
pub struct TablebaseView<'a> {
    pub built_in: Layers<'a>,
    pub supplied: Layers<'a>,
}

impl Tablebase {
    pub fn view(&self, position: &impl HasTablebase) -> TablebaseView<'_> {
        let (built_in, supplied) = match self {
            Self::Off => (Layers::NONE, Layers::NONE),
            Self::BuiltIn => (Layers::latest(position.built_in_tablebase()), Layers::NONE),
            Self::Supplied(table) => (Layers::latest(position.built_in_tablebase()), table.layers()),
        };
        TablebaseView { built_in, supplied }
    }
}

/// Is called with the number of positions that have been solved since the last call.
pub type LayerProgress<'a> = &'a (dyn Fn(u64) + Sync);
pub type LayerBytes = Box<dyn Iterator<Item = u8>>;

/// Generates and checks a variant's tablebase in layers.
pub trait TablebaseGenerator: Sync {
    fn most_seeds(&self) -> u8;
    fn positions_below(&self, seeds: u8) -> u64;
    fn bytes_below(&self, format: Format, seeds: u8) -> u64;
    /// The memory that solving a layer takes.
    fn working_bytes(&self, seeds: u8) -> u64;
    /// The layer that follows those `below`, in their format.
    fn solve_layer(&self, seeds: u8, below: Layers, threads: usize, progress: LayerProgress) -> Result<LayerBytes>;
    fn check_layer(&self, seeds: u8, table: Layers, threads: usize) -> Result<LayerStats>;
}

/// How much a layer proves.
#[derive(Clone, Copy, Default)]
pub struct LayerStats {
    pub positions: u64,
    /// The positions in which every seed is accounted for.
    pub exact: u64,
    /// The pairs of a position and a score at which neither side has a majority yet.
    pub games: u64,
    /// The pairs that are a proven win, draw or loss.
    pub decided: u64,
}
