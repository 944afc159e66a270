//! An event: a round robin called the pool, and then a final between the top two. Engines and humans can both play.
//!
//! The event's `state` is never stored. It is computed each time from the organiser's `file`, which can hold results
//! of games that were played elsewhere, and from the `store` of games that the `runner` has played.

mod adjourned;
mod file;
mod final_stage;
mod fixture;
mod human;
pub mod page;
mod pool;
pub mod print;
mod ranking;
mod runner;
mod stage;
mod state;
mod store;

pub use file::EventFile;
pub use runner::run;
pub use state::load;
