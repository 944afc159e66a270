//! Self-play and training, which produce all the built-in weights. See `docs/training.md`.
//!
//! 1. `selfplay` plays games, and `game_file` stores them.
//! 2. `samples` gives each position of a game its target value.
//! 3. `model` is the network in floating point, with backpropagation. `optimizer` updates its weights.
//! 4. `trainer` runs the epochs, with `checkpoint` to resume them and `validation` to measure the error.
//! 5. `quantise` converts the model to the integers that the engine reads.
//!
//! Three modules stand apart: `spread` measures the data for ProbCut's margins, `perfect_book` proves the 6×6
//! book, and `people` fits the model of how people play.

mod block;
mod checkpoint;
pub mod game_file;
mod model;
mod optimizer;
pub mod people;
pub mod perfect_book;
mod quantise;
pub mod samples;
pub mod selfplay;
pub mod spread;
pub mod store;
#[cfg(test)]
mod tests;
pub mod trainer;
pub mod validation;
