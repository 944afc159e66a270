//! Openings: their `names`, and random ones that are `level`.

mod level;
mod names;

pub use level::{Sieve, USUAL_PLIES, balanced};
pub use names::name_of;
