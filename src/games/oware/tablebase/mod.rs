//! The endgame tablebase. `docs/tablebase.md` says what it proves.
//!
//! A table knows no history, so it cannot know what a repetition would give. It holds what each
//! side can be sure of without one. Captures made so far are left out, since they only add up.

mod build;
mod check;
mod index;
#[cfg(test)]
mod tests;

pub use build::working_bytes;
pub use index::positions_below;

use anyhow::Result;

use super::SEEDS;
use super::rows::Row;
use crate::app::files::tablebase::HEADER_BYTES;

pub const MOST_SEEDS: u8 = SEEDS;

/// With fewer seeds than this, there are at most 256 different [`Shares`].
const TWO_BYTE_SEEDS: u8 = 22;

/// Hears how many more positions have been worked out.
type Progress<'a> = &'a (dyn Fn(u64) + Sync);
type LayerBytes = Box<dyn Iterator<Item = u8>>;

/// How one variant's table is made and checked.
#[derive(Clone, Copy)]
pub struct Recipe {
    pub solve_layer: fn(seeds: u8, below: &[u8], threads: usize, Progress) -> Result<LayerBytes>,
    pub check_layer: fn(seeds: u8, table: &[u8], threads: usize) -> Result<check::Census>,
}

impl<const OWNERS_KEEP: bool> super::Position<OWNERS_KEEP> {
    pub const TABLEBASE: Recipe =
        Recipe { solve_layer: build::solve_layer::<OWNERS_KEEP>, check_layer: check::check_layer::<OWNERS_KEEP> };
}

/// How many of the seeds in play the mover can force, and how many the opponent can. The rest
/// go wherever a repetition leaves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shares {
    pub own: u8,
    pub other: u8,
}

impl Shares {
    /// Shares are numbered in order of their sum, so that few seeds give small numbers.
    const fn code(self) -> u16 {
        let sum = (self.own + self.other) as u16;
        sum * (sum + 1) / 2 + self.own as u16
    }

    /// A code that no table should hold proves nothing.
    #[inline]
    fn of(code: u16) -> Self {
        static BY_CODE: [Shares; 2048] = {
            let mut by_code = [Shares { own: 0, other: 0 }; 2048];
            let mut pair = 0;
            while pair < 64 * 64 {
                let shares = Shares { own: (pair / 64) as u8, other: (pair % 64) as u8 };
                if shares.own + shares.other <= SEEDS {
                    by_code[shares.code() as usize] = shares;
                }
                pair += 1;
            }
            by_code
        };
        BY_CODE[usize::from(code) % BY_CODE.len()]
    }
}

/// The bytes of all positions with fewer than so many seeds.
pub fn bytes_below(seeds: u8) -> u64 {
    2 * positions_below(seeds) - positions_below(seeds.min(TWO_BYTE_SEEDS))
}

pub(super) fn built_in(owners_keep: bool) -> &'static [u8] {
    static FILES: [&[u8]; 2] =
        [include_bytes!("../../../../weights/oware.tablebase"), include_bytes!("../../../../weights/abapa.tablebase")];
    &FILES[usize::from(owners_keep)][HEADER_BYTES..]
}

/// `None` if the table does not reach that far.
#[inline]
pub(super) fn look_up(table: &[u8], own: Row, other: Row) -> Option<Shares> {
    let seeds = own.seeds() + other.seeds();
    if (table.len() as u64) < bytes_below(seeds + 1) {
        return None;
    }
    let place = index::place(own, other);
    let shares = Shares::of(if seeds < TWO_BYTE_SEEDS {
        table[(bytes_below(seeds) + place) as usize].into()
    } else {
        u16::from_le_bytes(*table[(bytes_below(seeds) + 2 * place) as usize..].first_chunk()?)
    });
    (shares.own + shares.other <= seeds).then_some(shares)
}
