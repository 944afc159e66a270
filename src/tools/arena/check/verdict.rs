//! The outcome of one test, and how it is shown.

use crate::engine::Game;
use crate::support::text::printable;
use crate::tools::arena::engines::transcript::{Speaker, Transcript};

const INDENT: &str = "      ";
const TEXT_WIDTH: usize = 90;
const MAX_SHOWN_CHARS: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Pass,
    /// The engine does not support something that a match can do without, or the test could not be run.
    Skip,
    /// A match would go on, but the author should know.
    Warn,
    Fail,
}

pub struct Verdict {
    pub status: Status,
    pub summary: String,
    pub transcript: Transcript,
    /// The game in which the engine went wrong.
    pub game: Option<Game>,
    /// What to change, in whole sentences.
    pub advice: String,
}

impl Verdict {
    pub fn new(status: Status, summary: impl Into<String>) -> Box<Self> {
        let (transcript, advice) = Default::default();
        Box::new(Self { status, summary: summary.into(), transcript, game: None, advice })
    }

    pub fn with_advice(mut self: Box<Self>, advice: impl Into<String>) -> Box<Self> {
        self.advice = advice.into();
        self
    }

    /// A line for the test, and under it the evidence and the advice.
    pub fn describe(&self, test: &str) -> String {
        let status = match self.status {
            Status::Pass => "ok",
            Status::Skip => "skip",
            Status::Warn => "warn",
            Status::Fail => "FAIL",
        };
        let mut text = format!("{status:<6}{test:<15}{}", printable(&self.summary));
        let sections = [exchange(&self.transcript), self.game.iter().flat_map(board).collect(), wrap(&self.advice)];
        let sections: Vec<String> =
            sections.iter().filter(|lines| !lines.is_empty()).map(|lines| indented(lines)).collect();
        if !sections.is_empty() {
            text += &format!("\n\n{}", sections.join("\n"));
        }
        text
    }
}

fn indented(lines: &[String]) -> String {
    let shown = |line: &String| match line.char_indices().nth(MAX_SHOWN_CHARS) {
        Some((cut, _)) => format!("{INDENT}{}...\n", printable(&line[..cut])),
        None => format!("{INDENT}{}\n", printable(line)),
    };
    lines.iter().map(shown).collect()
}

/// The marks are those of `--log`.
fn exchange(transcript: &Transcript) -> Vec<String> {
    let marked = |(speaker, line): &(Speaker, String)| match speaker {
        Speaker::Runner => format!("> {line}"),
        Speaker::Engine if line.is_empty() => "< (empty line)".to_owned(),
        Speaker::Engine => format!("< {line}"),
        Speaker::Narrator => format!("* {line}"),
    };
    // A reply whose command is no longer in the transcript would only confuse.
    let first_command = transcript.lines.iter().position(|(speaker, _)| *speaker == Speaker::Runner);
    let mut lines: Vec<String> = transcript.lines.iter().skip(first_command.unwrap_or(0)).map(marked).collect();
    if !transcript.stderr.is_empty() {
        lines.push("* the end of its stderr:".to_owned());
        lines.extend(transcript.stderr.iter().map(|line| format!("! {line}")));
    }
    lines
}

fn board(game: &Game) -> Vec<String> {
    let variant = game.variant();
    let mut lines: Vec<String> = game.diagram().to_string().lines().map(str::to_owned).collect();
    if !game.history().is_empty() {
        lines.extend(wrap(&format!("Moves so far: {}", game.move_names().join(" "))));
    }
    let legal = variant.move_names(game.legal()).join(" ");
    lines.extend(wrap(&format!("Legal for {}: {legal}", variant.side_name(game.mover()))));
    lines
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < TEXT_WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
