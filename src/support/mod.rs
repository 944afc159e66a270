//! Small tools that know nothing of games.

pub mod columns;
pub mod data;
pub mod lines;
pub mod platform;
pub mod random;
pub mod simd;
pub mod text;
pub mod threads;
