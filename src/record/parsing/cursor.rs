//! A place in a text file, from which one game's text is gathered.

use std::collections::VecDeque;

use anyhow::{Error, Result};
use nom::Offset;

use super::LARGEST_GAME;
use super::text::TextFile;

struct Line {
    text: String,
    /// How many of its bytes have been taken.
    taken: usize,
    number: usize,
}

pub struct Cursor<'a> {
    pub file: TextFile<'a>,
    /// The current line, and those after it that have been looked at.
    lines: VecDeque<Line>,
    /// Why the line after those could not be read.
    error: Option<Error>,
    /// What has been taken of the current game, and the line on which that begins.
    pub text: String,
    first_line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: TextFile<'a>) -> Self {
        Self { file, lines: VecDeque::new(), error: None, text: String::new(), first_line: 0 }
    }

    /// What is left of the current line; `None` at the end of the file.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        if self.ahead(0).is_none()
            && let Some(error) = self.error.take()
        {
            return Err(error);
        }
        Ok(self.lines.front().map(|line| &line.text[line.taken..]))
    }

    /// For a game that may be whole already. An error is kept for the next one.
    pub fn peek_quietly(&mut self) -> Option<&str> {
        self.ahead(0)
    }

    /// The line so many below the current one. An error is kept until the cursor reaches it.
    #[inline]
    pub fn ahead(&mut self, index: usize) -> Option<&str> {
        while self.lines.len() <= index && self.error.is_none() {
            self.read_line()?;
        }
        self.lines.get(index).map(|line| &line.text[line.taken..])
    }

    /// `None` at the end of the file.
    #[inline(never)]
    fn read_line(&mut self) -> Option<()> {
        match self.file.next_line() {
            Ok(text) => self.lines.push_back(Line { text: text?, taken: 0, number: self.file.line_number }),
            Err(error) => self.error = Some(error),
        }
        Some(())
    }

    /// As [`Self::ahead`], but without waiting for a program that sends a game and then waits for the answer.
    pub fn at_hand(&mut self, index: usize) -> Option<&str> {
        if index < self.lines.len() || self.file.has_more_at_hand() { self.ahead(index) } else { None }
    }

    /// Replaces the current line, if none of it has been taken.
    pub fn rewrite(&mut self, new: impl Fn(&str) -> Option<String>) {
        self.ahead(0);
        if let Some(Line { text, taken: 0, .. }) = self.lines.front_mut() {
            new(text).into_iter().for_each(|new| *text = new);
        }
    }

    /// Makes one line of the current one and those that resume it. Both tests see lines without their margins.
    pub fn join_while(&mut self, is_cut: impl Fn(&str) -> bool, resumes: impl Fn(&str) -> bool) {
        while self.ahead(0).is_some_and(|line| line.len() < LARGEST_GAME && is_cut(line.trim_ascii()))
            && self.ahead(1).is_some_and(|next| resumes(next.trim()))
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

    /// Adds so many bytes of the line to the game.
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
        anyhow::ensure!(self.text.len() <= LARGEST_GAME, "the game is larger than 1 MiB");
        Ok(())
    }

    /// `file:line` for a part of the game's `text`, or else for its beginning.
    pub fn place(&self, text: &str, part: Option<&str>) -> String {
        let before = &text[..part.map_or(0, |part| text.offset(part))];
        format!("{}:{}", self.file.name, self.first_line + before.matches('\n').count())
    }
}
