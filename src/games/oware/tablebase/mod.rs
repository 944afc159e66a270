//! The endgame tablebase. `docs/tablebase.md` says what it proves.
//!
//! A table knows no history, so it cannot know what a repetition would give. It holds what each
//! side can be sure of without one. Captures made so far are left out, since they only add up.

mod build;
mod check;
mod index;
#[cfg(test)]
mod tests;

use index::positions_below;

use super::SEEDS;
use super::rows::Row;
use crate::search::tablebase::{HEADER_BYTES, Recipe};
use crate::support::data::built_in;

/// With fewer seeds than this, there are at most 256 different [`Shares`].
const TWO_BYTE_SEEDS: u8 = 22;

pub(super) const fn recipe<const OWNERS_KEEP: bool>() -> Recipe {
    Recipe {
        most_seeds: SEEDS,
        positions_below,
        bytes_below,
        working_bytes: build::working_bytes,
        solve_layer: build::solve_layer::<OWNERS_KEEP>,
        check_layer: check::check_layer::<OWNERS_KEEP>,
    }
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
fn bytes_below(seeds: u8) -> u64 {
    2 * positions_below(seeds) - positions_below(seeds.min(TWO_BYTE_SEEDS))
}

pub(super) fn built_in(owners_keep: bool) -> &'static [u8] {
    let file = if owners_keep { built_in!("abapa.tablebase") } else { built_in!("oware.tablebase") };
    &file[HEADER_BYTES..]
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
