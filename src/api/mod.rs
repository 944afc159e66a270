//! The library. Whatever is public here is a promise, so its types are opaque, and check all that
//! the layers below take on trust.

pub mod engine;
pub mod error;
pub mod game;
pub mod record;
pub mod search;
pub mod session;
#[cfg(target_family = "wasm")]
pub mod wasm;
