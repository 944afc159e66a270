//! A guess at the final margin, from what players look for.

use super::rows::Row;
use crate::search::{UNIT, Value};

#[inline]
pub fn evaluate(own: Row, other: Row) -> Value {
    assets(own) - assets(other)
}

/// Captures count in full. Seeds at home are moves in hand, a pit that can sow a whole lap is a
/// threat, and an empty or nearly empty one is a target.
#[inline]
fn assets(row: Row) -> Value {
    let pits_with = |seeds| row.pits_with_at_least(seeds).count_ones() as Value;
    UNIT * Value::from(row.captured())
        + 12 * Value::from(row.seeds())
        + 25 * pits_with(1)
        + 25 * pits_with(3)
        + 60 * pits_with(12)
}
