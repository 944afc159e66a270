//! An engine for Othello, Oware and Kalah, to run inside your own program.
//!
//! With `default-features = false` it touches no file, process or terminal, and brings its
//! networks, books and tables with it. The default feature `cli` adds the `sowflip` program,
//! and `Engine::with_files` and `Records::open`.
//!
//! # Play
//!
//! A [`Game`] checks every move, and a refused one changes nothing.
//!
//! ```
//! use sowflip::{ErrorKind, Game, Side};
//!
//! let mut game = Game::new("othello".parse()?);
//! game.play_moves("f5 d6")?;
//! assert_eq!(game.mover(), Side::First);
//! assert_eq!(game.play_moves("a1").unwrap_err().kind(), ErrorKind::Move);
//!
//! let first = game.legal_moves()[0];
//! game.play(first)?;
//! assert_eq!(first.to_string(), "c3");
//! # Ok::<(), sowflip::Error>(())
//! ```
//!
//! For a program that learns, moves are also numbers, and a position is an array.
//!
//! ```
//! let game = sowflip::Game::new("kalah".parse()?);
//! assert_eq!(game.variant().actions(game.mover())[2].to_string(), "C");
//! assert!(game.legal_actions().eq(0..6));
//! assert_eq!(game.observation(game.mover()), [4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 0, 0]);
//! # Ok::<(), sowflip::Error>(())
//! ```
//!
//! # Think
//!
//! An [`Engine`] chooses, values and proves moves. A [`Search`] sets the limits, reports progress,
//! and takes a [`Stop`] by which another thread can end it.
//!
//! ```
//! use sowflip::{Engine, Game, Proof, Search};
//!
//! let (mut engine, game) = (Engine::new()?, Game::new("abapa".parse()?));
//! let search = Search::new().depth(8).on_progress(|lines| println!("{:+.2}", lines[0].score()));
//! let best = engine.analyze(&game, 3, search)?;
//! assert_eq!(best.len(), 3);
//!
//! let solution = engine.solve(&Game::new("othello4".parse()?), Search::new())?;
//! assert_eq!(solution.proof(), Proof::Margin(-10));
//! # Ok::<(), sowflip::Error>(())
//! ```
//!
//! # Read and write games
//!
//! [`Records`] tells each game's format by itself.
//!
//! ```
//! use sowflip::{Format, Records};
//!
//! for record in Records::new("(;GM[2]PB[Ann];B[f5];W[d6])".as_bytes()) {
//!     assert!(record?.write(Format::Pgn)?.contains("[Black \"Ann\"]"));
//! }
//! # Ok::<(), sowflip::Error>(())
//! ```
//!
//! # Speak the protocol
//!
//! A [`Session`] takes and gives the lines of `protocol.md`, in every dialect.
//!
//! ```
//! let (sender, lines) = std::sync::mpsc::channel();
//! let mut session = sowflip::Session::new(move |line| _ = sender.send(line.to_owned()))?;
//! session.send("1 name");
//! assert_eq!(lines.try_iter().collect::<Vec<_>>(), ["=1 Sowflip", ""]);
//! # Ok::<(), sowflip::Error>(())
//! ```
//!
//! # In WebAssembly
//!
//! The library builds for `wasm32-unknown-unknown`, and is fastest with `-C target-feature=+simd128`.
//! It has one thread there, and no clock until `sowflip::set_clock` gives it one. `docs/embedding.md` has
//! more, and a ready module for JavaScript.
//!
//! To read the source, start with `docs/architecture.md`.
#![warn(missing_docs)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, unused_macros, reason = "the program uses the rest")
)]

mod api;
mod engine;
mod eval;
mod games;
mod protocol;
mod record;
mod rules;
mod search;
mod solve;
mod study;
mod support;
#[cfg(feature = "cli")]
mod tools;

pub use api::drill::{Answer, Drill};
pub use api::engine::{Engine, Solution};
pub use api::error::{Error, ErrorKind};
pub use api::game::{Game, Move, Outcome, Variant};
pub use api::line::{Line, Proof};
pub use api::prediction::Prediction;
pub use api::record::{Filter, Record, Records};
pub use api::review::{Reason, Review, ReviewScope};
pub use api::search::{Search, Stop};
pub use api::session::{Remote, Session};
#[cfg(target_family = "wasm")]
pub use api::wasm::set_clock;
#[cfg(all(target_family = "wasm", feature = "web"))]
#[doc(hidden)]
pub use api::wasm::web;
pub use record::Format;
pub use rules::{Ending, Side};
pub use search::Bound;
#[cfg(feature = "cli")]
pub use tools::{
    cli::{run, run_with},
    own_program::Launcher,
};

/// Entry points for `fuzz/`, which no ordinary build has.
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzz {
    pub use crate::protocol::fuzz::{native, nboard, uci};
    pub use crate::record::fuzz::file;
}
