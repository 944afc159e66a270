//! The bytes of a table. Each layer has the bounds of its positions, followed by their moves if the format has those.

use super::SEEDS;
use super::index::{index_in_layer, layer_size, positions_below};
use crate::games::oware::house::CycleRule;
use crate::games::pits::{PITS, Row};
use crate::search::tablebase::{Format, Layers};

/// Under `cycle=own`, the codes of a layer with this many seeds no longer fit in one byte.
pub const TWO_BYTE_SEEDS: u8 = 22;

/// A move is a digit in base six, so three fit in a byte.
pub const MOVES_PER_BYTE: usize = 3;

/// What the seeds in play will add to the mover's margin. The mover is sure of `lower`, and the opponent can hold it to
/// `upper`. Between the two it depends on the game's history, which a table cannot know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i8,
    pub upper: i8,
}

impl Bounds {
    pub fn exactly(margin: i8) -> Self {
        Self { lower: margin, upper: margin }
    }

    /// Under `cycle=own`, the code is Cantor's pairing of the seeds that each side is sure of. It numbers the pairs in
    /// order of their sum, so that few seeds give a small code. Under `cycle=none`, the two bounds are always equal.
    pub fn encode(self, cycle: CycleRule, seeds: u8) -> u16 {
        let sure_seeds = |margin: i8| (seeds.cast_signed() + margin).cast_unsigned() / 2;
        match cycle {
            CycleRule::Owners => pair(sure_seeds(self.lower), sure_seeds(-self.upper)),
            CycleRule::Nobody => self.lower.cast_unsigned().into(),
        }
    }

    /// Returns `None` for a code that is impossible with so many seeds.
    #[inline]
    pub fn decode(code: u16, cycle: CycleRule, seeds: u8) -> Option<Self> {
        if cycle == CycleRule::Nobody {
            let gain = code as i8;
            return (gain.unsigned_abs() <= seeds).then_some(Self::exactly(gain));
        }
        let ([own, other], seeds) = (*PAIRS.get(usize::from(code))?, seeds.cast_signed());
        (own + other <= seeds).then_some(Self { lower: 2 * own - seeds, upper: seeds - 2 * other })
    }
}

const fn pair(own: u8, other: u8) -> u16 {
    let sum = (own + other) as u16;
    sum * (sum + 1) / 2 + own as u16
}

/// The inverse of [`pair`].
static PAIRS: [[i8; 2]; pair(SEEDS, 0) as usize + 1] = {
    let mut pairs = [[0; 2]; _];
    let mut index = 0;
    while index < 64 * 64 {
        let (own, other) = ((index / 64) as u8, (index % 64) as u8);
        if own + other <= SEEDS {
            pairs[pair(own, other) as usize] = [own as i8, other as i8];
        }
        index += 1;
    }
    pairs
};

/// The bytes that the moves take in all layers with fewer seeds than the index.
static MOVE_BYTES_BELOW: [u64; SEEDS as usize + 2] = {
    let mut below = [0; _];
    let mut seeds = 0;
    while seeds <= SEEDS {
        below[seeds as usize + 1] = below[seeds as usize] + layer_size(seeds).div_ceil(MOVES_PER_BYTE as u64);
        seeds += 1;
    }
    below
};

#[inline]
pub fn bytes_per_code(cycle: CycleRule, seeds: u8) -> usize {
    if cycle == CycleRule::Owners && seeds >= TWO_BYTE_SEEDS { 2 } else { 1 }
}

/// The size of all layers with fewer than `seeds` seeds.
#[inline]
pub fn bytes_below(format: Format, cycle: CycleRule, seeds: u8) -> u64 {
    let second_bytes = match cycle {
        CycleRule::Owners => positions_below(seeds).saturating_sub(positions_below(TWO_BYTE_SEEDS)),
        CycleRule::Nobody => 0,
    };
    let move_bytes = if format == Format::Plain { 0 } else { MOVE_BYTES_BELOW[usize::from(seeds)] };
    positions_below(seeds) + second_bytes + move_bytes
}

/// The bytes of one layer, if the table has it.
#[inline]
fn layer(table: Layers<'_>, cycle: CycleRule, seeds: u8) -> Option<&[u8]> {
    let offset = |seeds| usize::try_from(bytes_below(table.format, cycle, seeds)).ok();
    table.bytes.get(offset(seeds)?..offset(seeds + 1)?)
}

/// Returns `None` if the table lacks the layer, or if the stored value is impossible.
#[inline]
pub fn read_bounds(table: Layers, cycle: CycleRule, own: Row, other: Row) -> Option<Bounds> {
    let seeds = own.seeds() + other.seeds();
    let (layer, index) = (layer(table, cycle, seeds)?, index_in_layer(own, other) as usize);
    let code = match bytes_per_code(cycle, seeds) {
        1 => layer[index].into(),
        _ => u16::from_le_bytes([layer[2 * index], layer[2 * index + 1]]),
    };
    Bounds::decode(code, cycle, seeds)
}

/// The strategy's move, as its place among the moves that keep the lower bound. That is nearly always 0, so the table
/// compresses far better than with the move's pit.
pub fn read_move(table: Layers, cycle: CycleRule, own: Row, other: Row) -> Option<u8> {
    let (seeds, index) = (own.seeds() + other.seeds(), index_in_layer(own, other) as usize);
    let moves = &layer(table, cycle, seeds)?[bytes_per_code(cycle, seeds) * layer_size(seeds) as usize..];
    Some(moves.get(index / MOVES_PER_BYTE)? / PITS.pow((index % MOVES_PER_BYTE) as u32) % PITS)
}

/// The byte for the moves of up to [`MOVES_PER_BYTE`] positions.
pub fn pack_moves(moves: impl DoubleEndedIterator<Item = u8>) -> u8 {
    moves.rfold(0, |byte, place| byte * PITS + place)
}
