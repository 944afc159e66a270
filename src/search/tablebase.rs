//! Endgame tables: what a search asks of one, and how one is made. Only the game knows what its bytes mean.

use std::sync::Arc;

use anyhow::Result;

use crate::rules::{Margin, Rules};

/// In a file, the values come after a header of this size.
pub const HEADER_BYTES: usize = 128;

/// A game without a tablebase leaves this empty.
pub trait HasTablebase: Rules {
    /// How to make a table for this position's rules.
    fn tablebase_generator(&self) -> Option<Box<dyn TablebaseGenerator>> {
        None
    }

    /// The values that come with the program, if they are for this position's rules.
    fn built_in_tablebase(&self) -> &'static [u8] {
        &[]
    }

    /// Whether a repetition leaves the score as it stands. A table's two bounds are then equal.
    fn has_exact_tablebase(&self) -> bool {
        false
    }

    /// The least and the greatest final margin with best play, if `tablebase` has this position.
    /// They hold only while no earlier position can be repeated.
    fn margin_bounds(&self, _tablebase: &[u8]) -> Option<(Margin, Margin)> {
        None
    }

    /// The final margin, if `tablebase` settles it; where only the result counts, the winner's least.
    fn proven_margin(&self, _tablebase: &[u8]) -> Option<Margin> {
        None
    }
}

/// Which values a search reads.
#[derive(Clone)]
pub enum Tablebase {
    Off,
    BuiltIn,
    Supplied(Arc<dyn AsRef<[u8]> + Send + Sync>),
}

impl Tablebase {
    /// A smaller table is the start of a larger one, so the longer bytes are the better.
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

/// Hears how many more positions have been worked out.
pub type LayerProgress<'a> = &'a (dyn Fn(u64) + Sync);
pub type LayerBytes = Box<dyn Iterator<Item = u8>>;

/// How a variant's table is made and checked, in layers of positions with equally many seeds.
pub trait TablebaseGenerator: Sync {
    fn most_seeds(&self) -> u8;
    fn positions_below(&self, seeds: u8) -> u64;
    fn bytes_below(&self, seeds: u8) -> u64;
    /// The memory that solving a layer takes.
    fn working_bytes(&self, seeds: u8) -> u64;
    fn solve_layer(&self, seeds: u8, below: &[u8], threads: usize, progress: LayerProgress) -> Result<LayerBytes>;
    fn check_layer(&self, seeds: u8, values: &[u8], threads: usize) -> Result<LayerStats>;
}

/// What a layer proves.
#[derive(Clone, Copy, Default)]
pub struct LayerStats {
    pub positions: u64,
    /// The positions in which every seed is accounted for.
    pub exact: u64,
    /// Each position with each score at which neither side has a majority yet.
    pub games: u64,
    /// Those of them that are a proven win, draw or loss.
    pub decided: u64,
}
