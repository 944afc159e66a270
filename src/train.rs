//! Self-play and fitting, which make every shipped weight. See `docs/training.md`.

pub mod fit;
pub mod games;
pub mod model;
pub mod opening_book;
pub mod perfect_book;
pub mod selfplay;
pub mod spread;
