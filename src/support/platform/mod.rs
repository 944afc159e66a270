//! What the engine needs from the system that it runs on: a clock, a way to wait, and memory for large tables.
//!
//! `native` gets these from the operating system. `wasm` offers the same interface in WebAssembly, where they have to
//! come from the host.

#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
pub use native::*;
#[cfg(target_family = "wasm")]
pub use wasm::*;
