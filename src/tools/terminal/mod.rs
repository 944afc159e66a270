//! The interface for a person at a terminal.
//!
//! `console` shows a game and asks for moves, which `input` parses. `prompt` reads protocol commands that are typed by
//! hand. Both get their line editing from `editor`. `progress` writes notes and progress bars to stderr.

pub mod console;
mod editor;
mod input;
pub mod progress;
pub mod prompt;
