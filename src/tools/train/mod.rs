//! Self-play and fitting, which make every shipped weight. See `docs/training.md`.
//!
//! `selfplay` writes `games`, and `samples` gives each of their positions a target. `model` is the
//! network in floating point, with its gradients. `learner` steps along those, `fit` leads it through
//! the games, and `quantise` turns the result into the integers that the engine reads.

mod block;
mod checkpoint;
pub mod errors;
pub mod fit;
pub mod games;
mod learner;
mod model;
pub mod perfect_book;
mod quantise;
pub mod samples;
pub mod selfplay;
pub mod spread;
pub mod store;
#[cfg(test)]
mod tests;
