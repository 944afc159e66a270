//! Utilities that know nothing about games: text, random numbers, threads, SIMD dispatch and the platform.

pub mod columns;
pub mod data;
pub mod lines;
pub mod platform;
pub mod random;
pub mod simd;
pub mod text;
pub mod threads;
