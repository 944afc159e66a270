//! A place in a text file, from which one game's text is gathered.

use anyhow::Result;
use nom::Offset;

use super::LARGEST_GAME;
use super::text::TextFile;

pub struct Cursor<'a> {
    pub file: TextFile<'a>,
    /// The current line, and how much of it has been taken.
    line: Option<(String, usize)>,
    /// What has been taken of the current game, and the line on which that begins.
    pub text: String,
    first_line: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: TextFile<'a>) -> Self {
        Self { file, line: None, text: String::new(), first_line: 0 }
    }

    /// What is left of the current line; `None` at the end of the file.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        if self.line.is_none() {
            self.line = self.file.next_line()?.map(|line| (line, 0));
        }
        Ok(self.line.as_ref().map(|(line, taken)| &line[*taken..]))
    }

    pub fn begin_game(&mut self) {
        self.text.clear();
        self.first_line = self.file.line_number;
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

    /// `file:line` for a part of the game's text, or else for its beginning.
    pub fn place(&self, part: Option<&str>) -> String {
        let before = &self.text[..part.map_or(0, |part| self.text.offset(part))];
        format!("{}:{}", self.file.name, self.first_line + before.matches('\n').count())
    }
}
