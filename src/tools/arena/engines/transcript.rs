//! The last lines to and from an engine, which are kept to explain a fault.

use std::collections::VecDeque;

const MAX_LINES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Runner,
    Engine,
    /// A remark on what the runner did besides speaking.
    Narrator,
}

#[derive(Clone, Default)]
pub struct Transcript {
    pub lines: VecDeque<(Speaker, String)>,
    /// Stderr is kept apart, so that a flood of it cannot push out the exchange.
    pub stderr: VecDeque<String>,
    /// The last line to the engine, which may no longer be among `lines`.
    pub last_command: String,
    /// The first line that a GTP engine wrote outside its replies.
    pub first_stray_line: Option<String>,
}

fn push_bounded<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == MAX_LINES {
        queue.pop_front();
    }
    queue.push_back(item);
}

impl Transcript {
    pub fn add(&mut self, speaker: Speaker, line: &str) {
        if speaker == Speaker::Runner {
            line.clone_into(&mut self.last_command);
        }
        push_bounded(&mut self.lines, (speaker, line.to_owned()));
    }

    pub fn add_stderr(&mut self, line: &str) {
        push_bounded(&mut self.stderr, line.to_owned());
    }

    pub fn add_stray_line(&mut self, line: &str) {
        self.first_stray_line.get_or_insert_with(|| line.to_owned());
    }

    /// What the engine has said since the runner last did anything, oldest first.
    pub fn last_output(&self) -> Vec<&str> {
        let count = self.lines.iter().rev().take_while(|(speaker, _)| *speaker == Speaker::Engine).count();
        self.lines.range(self.lines.len() - count..).map(|(_, line)| line.as_str()).collect()
    }
}
