//! The little that the core needs of a system: a clock, a way to wait, and memory.
//!
//! An operating system has all that. WebAssembly has only what its host gives it.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use wasm::*;
