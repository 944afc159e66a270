//! A person at a terminal: the prompt, the board in colour, and progress.

pub mod console;
mod editor;
pub mod progress;
pub mod prompt;
mod typed;
