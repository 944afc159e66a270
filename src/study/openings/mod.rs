//! Opening names, and random openings that are balanced.

mod balanced;
mod names;

pub use balanced::{BalanceFilter, DEFAULT_PLIES, balanced};
pub use names::name_of;
