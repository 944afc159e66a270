//! What a WebAssembly host can give the engine.

use std::time::Duration;

use crate::support::platform::CLOCK;

/// Gives the engine a clock, such as `performance.now()`: the time since any fixed moment. Only
/// the first call counts. WebAssembly has no clock of its own, so without this, time is guessed
/// from the work done, and a `random` seed is the same in every run.
pub fn set_clock(now: fn() -> Duration) {
    CLOCK.get_or_init(|| now);
}

/// Entry points for `web/engine`, which no ordinary build has.
#[cfg(feature = "web")]
pub mod web {
    pub use crate::engine::bench::run as bench;
    pub use crate::support::data::SOURCE;
    pub use crate::support::platform::LISTENER;
}
