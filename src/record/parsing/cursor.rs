//! A position in a text file, with lookahead. It collects the text of one game at a time.

use std::collections::VecDeque;

use anyhow::{Error, Result};
use nom::Offset;

use super::MAX_GAME_BYTES;
use super::text::{TextFile, place};

struct BufferedLine {
    text: String,
    /// How many of its bytes have been taken.
    taken: usize,
    number: usize,
}

pub struct Cursor<'a> {
    pub file: TextFile<'a>,
    /// The current line, and the later lines that have been peeked at.
    lines: VecDeque<BufferedLine>,
    /// The error from reading the line after the last one in `lines`.
    error: Option<Error>,
    /// The text that has been taken for the current game.
    pub text: String,
    /// The number of the line on which `text` begins.
    first_line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: TextFile<'a>) -> Self {
        Self { file, lines: VecDeque::new(), error: None, text: String::new(), first_line: 0 }
    }

    /// What is left of the current line; `None` at the end of the file.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        if self.peek_at(0).is_none()
            && let Some(error) = self.error.take()
        {
            return Err(error);
        }
        Ok(self.lines.front().map(|line| &line.text[line.taken..]))
    }

    /// Like [`Self::peek`], but an error is left for later. The current game may be complete, and must not fail for it.
    pub fn peek_deferring_error(&mut self) -> Option<&str> {
        self.peek_at(0)
    }

    /// The line `index` lines below the current one. An error is held back until the cursor reaches its line.
    #[inline]
    pub fn peek_at(&mut self, index: usize) -> Option<&str> {
        while self.lines.len() <= index && self.error.is_none() {
            self.read_line()?;
        }
        self.lines.get(index).map(|line| &line.text[line.taken..])
    }

    /// `None` at the end of the file.
    #[inline(never)]
    fn read_line(&mut self) -> Option<()> {
        match self.file.next_line() {
            Ok(text) => self.lines.push_back(BufferedLine { text: text?, taken: 0, number: self.file.line_number }),
            Err(error) => self.error = Some(error),
        }
        Some(())
    }

    /// Like [`Self::peek_at`], but never blocks. A program on a pipe may send one game and then wait for the answer.
    pub fn peek_if_ready(&mut self, index: usize) -> Option<&str> {
        if index < self.lines.len() || self.file.has_more_ready() { self.peek_at(index) } else { None }
    }

    /// Replaces the current line by what `replacement` returns, unless part of the line has been taken.
    pub fn rewrite(&mut self, replacement: impl Fn(&str) -> Option<String>) {
        self.peek_at(0);
        if let Some(BufferedLine { text, taken: 0, .. }) = self.lines.front_mut()
            && let Some(new_text) = replacement(text)
        {
            *text = new_text;
        }
    }

    /// Joins the next line to the current one for as long as `is_cut` accepts the current line and `resumes` accepts
    /// the next. Both see trimmed lines.
    pub fn join_while(&mut self, is_cut: impl Fn(&str) -> bool, resumes: impl Fn(&str) -> bool) {
        while self.peek_at(0).is_some_and(|line| line.len() < MAX_GAME_BYTES && is_cut(line.trim_ascii()))
            && self.peek_at(1).is_some_and(|next| resumes(next.trim()))
            && let Some(next) = self.lines.remove(1)
        {
            let line = &mut self.lines[0].text;
            line.truncate(line.trim_end().len());
            line.push_str(next.text.trim_start());
        }
    }

    pub fn begin_game(&mut self) {
        self.text.clear();
        self.first_line = self.lines.front().map_or(self.file.line_number, |line| line.number);
    }

    /// Moves `length` bytes from the current line to the game's text.
    pub fn take(&mut self, length: usize) {
        if let Some(line) = self.lines.front_mut() {
            self.text.push_str(&line.text[line.taken..][..length]);
            line.taken += length;
        }
    }

    pub fn take_line(&mut self) {
        if let Some(line) = self.lines.pop_front() {
            self.text.extend([&line.text[line.taken..], "\n"]);
        }
    }

    pub fn check_size(&self) -> Result<()> {
        anyhow::ensure!(self.text.len() <= MAX_GAME_BYTES, "the game is larger than 1 MiB");
        Ok(())
    }

    /// `file:line` for `part`, which must be a slice of the game's `text`. Without a part, it is the game's first line.
    pub fn place(&self, text: &str, part: Option<&str>) -> String {
        let before = &text[..part.map_or(0, |part| text.offset(part))];
        place(&self.file.name, self.first_line + before.matches('\n').count())
    }
}
