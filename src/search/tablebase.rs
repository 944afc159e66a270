//! Endgame tablebases: how the search probes one, and how one is generated. Only the game knows what the bytes mean.

use std::sync::Arc;

use anyhow::Result;

use crate::rules::{Margin, Rules};

/// In a file, the values come after a header of this size.
pub const HEADER_BYTES: usize = 128;

/// A game without a tablebase keeps the default methods.
pub trait HasTablebase: Rules {
    /// The generator of a tablebase for this position's rules.
    fn tablebase_generator(&self) -> Option<Box<dyn TablebaseGenerator>> {
        None
    }

    /// The values that come with the program, if they are for this position's rules.
    fn built_in_tablebase(&self) -> &'static [u8] {
        &[]
    }

    /// Whether a repetition ends the game with the score as it stands. The tablebase's two bounds are then equal.
    fn has_exact_tablebase(&self) -> bool {
        false
    }

    /// A lower and an upper bound on the final margin with best play, if `tablebase` has this position.
    /// They hold only while no earlier position can be repeated.
    fn margin_bounds(&self, _tablebase: &[u8]) -> Option<(Margin, Margin)> {
        None
    }

    /// The final margin, if `tablebase` proves it. In a game that is played for the win, it is a lower bound for the
    /// winner.
    fn proven_margin(&self, _tablebase: &[u8]) -> Option<Margin> {
        None
    }
}

/// The tablebase that a search probes.
#[derive(Clone)]
pub enum Tablebase {
    Off,
    BuiltIn,
    Supplied(Arc<dyn AsRef<[u8]> + Send + Sync>),
}

impl Tablebase {
    /// A smaller tablebase is a prefix of a larger one, so the longer of the two is used.
    pub fn bytes(&self, position: &impl HasTablebase) -> &[u8] {
        match self {
            Self::Off => &[],
            Self::BuiltIn => position.built_in_tablebase(),
            Self::Supplied(values) => {
                std::cmp::max_by_key((**values).as_ref(), position.built_in_tablebase(), |all| all.len())
            }
        }
    }
}

/// Is called with the number of positions that have been solved since the last call.
pub type LayerProgress<'a> = &'a (dyn Fn(u64) + Sync);
pub type LayerBytes = Box<dyn Iterator<Item = u8>>;

/// Generates and checks a variant's tablebase in layers. A layer has all positions with the same number of seeds.
pub trait TablebaseGenerator: Sync {
    fn most_seeds(&self) -> u8;
    fn positions_below(&self, seeds: u8) -> u64;
    fn bytes_below(&self, seeds: u8) -> u64;
    /// The memory that solving a layer takes.
    fn working_bytes(&self, seeds: u8) -> u64;
    fn solve_layer(&self, seeds: u8, below: &[u8], threads: usize, progress: LayerProgress) -> Result<LayerBytes>;
    fn check_layer(&self, seeds: u8, values: &[u8], threads: usize) -> Result<LayerStats>;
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
