//! A place in a text file, from which one game's text is gathered.

use anyhow::Result;
use nom::Offset;

use super::LARGEST_GAME;
use super::text::TextFile;

pub struct Cursor<'a> {
    pub file: TextFile<'a>,
    /// The current line, how much of it has been taken, and its number.
    line: Option<(String, usize)>,
    line_number: usize,
    /// What was read after it, and is yet to be looked at.
    ahead: Option<Result<Option<String>>>,
    /// What has been taken of the current game, and the line on which that begins.
    pub text: String,
    first_line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: TextFile<'a>) -> Self {
        Self { file, line: None, line_number: 0, ahead: None, text: String::new(), first_line: 0 }
    }

    /// What is left of the current line; `None` at the end of the file.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        if self.line.is_none() {
            self.line = self.ahead.take().unwrap_or_else(|| self.file.next_line())?.map(|line| (line, 0));
            self.line_number = self.file.line_number;
        }
        Ok(self.line.as_ref().map(|(line, taken)| &line[*taken..]))
    }

    /// For a game that may be whole already. An error is kept for the next one.
    pub fn peek_quietly(&mut self) -> Option<&str> {
        if let Err(error) = self.peek() {
            self.ahead = Some(Err(error));
        }
        self.line.as_ref().map(|(line, taken)| &line[*taken..])
    }

    /// Replaces the current line, if none of it has been taken.
    pub fn rewrite(&mut self, new: impl Fn(&str) -> Option<String>) {
        if let Some((line, 0)) = &mut self.line {
            new(line).into_iter().for_each(|new| *line = new);
        }
    }

    /// Makes one line of the current one and those that resume it.
    pub fn join_while(&mut self, is_cut: impl Fn(&str) -> bool, resumes: impl Fn(&str) -> bool) {
        while let Some((line, 0)) = &mut self.line
            && self.ahead.is_none()
            && line.len() < LARGEST_GAME
            && is_cut(line)
        {
            match self.file.next_line() {
                Ok(Some(next)) if resumes(&next) => {
                    line.truncate(line.trim_end().len());
                    line.push_str(next.trim_start());
                }
                other => self.ahead = Some(other),
            }
        }
    }

    pub fn begin_game(&mut self) {
        self.text.clear();
        self.first_line = self.line_number;
    }

    /// Adds so many bytes of the line to the game.
    pub fn take(&mut self, length: usize) {
        if let Some((line, taken)) = &mut self.line {
            self.text.push_str(&line[*taken..][..length]);
            *taken += length;
        }
    }

    pub fn take_line(&mut self) {
        if let Some((line, taken)) = self.line.take() {
            self.text.extend([&line[taken..], "\n"]);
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
