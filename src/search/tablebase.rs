//! Endgame tables: what a search asks of one, and how one is made. Only the game knows what its bytes mean.

use std::sync::Arc;

use anyhow::Result;

use crate::game::{Margin, Rules};

/// In a file, the values come after a header of this size.
pub const HEADER_BYTES: usize = 128;

/// A game without a tablebase leaves this empty.
pub trait Tabulated: Rules {
    const RECIPE: Option<Recipe> = None;

    /// The values that come with the program.
    fn built_in_tablebase() -> &'static [u8] {
        &[]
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
    pub(super) fn bytes<G: Tabulated>(&self) -> &[u8] {
        match self {
            Self::Off => &[],
            Self::BuiltIn => G::built_in_tablebase(),
            Self::Supplied(values) => {
                std::cmp::max_by_key((**values).as_ref(), G::built_in_tablebase(), |all| all.len())
            }
        }
    }
}

/// Hears how many more positions have been worked out.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);
pub type LayerBytes = Box<dyn Iterator<Item = u8>>;

/// How a variant's table is made and checked, in layers of positions with equally many seeds.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub most_seeds: u8,
    pub positions_below: fn(seeds: u8) -> u64,
    pub bytes_below: fn(seeds: u8) -> u64,
    /// The memory that solving a layer takes.
    pub working_bytes: fn(seeds: u8) -> u64,
    pub solve_layer: fn(seeds: u8, below: &[u8], threads: usize, Progress) -> Result<LayerBytes>,
    pub check_layer: fn(seeds: u8, table: &[u8], threads: usize) -> Result<Census>,
}

/// What a layer proves.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub positions: u64,
    /// The positions in which every seed is accounted for.
    pub exact: u64,
    /// Each position with each score at which neither side has a majority yet.
    pub games: u64,
    /// Those of them that are a proven win, draw or loss.
    pub decided: u64,
}
