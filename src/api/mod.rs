//! The library's public API. Whatever is public here must stay stable, so its types are opaque wrappers, which leave
//! the layers below free to change. They also check the arguments that those layers take on trust.

pub mod drill;
pub mod engine;
pub mod error;
pub mod game;
pub mod line;
pub mod prediction;
pub mod record;
pub mod review;
pub mod search;
pub mod session;
#[cfg(target_family = "wasm")]
pub mod wasm;
