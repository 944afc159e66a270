//! Self-play and fitting, which make every shipped weight. See `docs/training.md`.

pub mod fit;
pub mod games;
pub mod selfplay;
