//! Text files as people save them: UTF-8, UTF-16 or Latin-1, with any line ending.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::lines::{Flaw, LONGEST_LINE};

/// The lines of a file, each with its number from 1.
pub struct TextFile {
    /// The name to show in messages.
    pub name: String,
    source: Box<dyn BufRead>,
    lines_read: usize,
    follows_return: bool,
}

impl TextFile {
    /// Opens a file, or stdin for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let name = crate::files::shown(path);
        if path == Path::new("-") {
            return Ok(Self::new("stdin".to_owned(), io::stdin()));
        }
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self::new(name, file))
    }

    pub fn new(name: String, source: impl Read + 'static) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { name, source: Box::new(BufReader::new(decoded)), lines_read: 0, follows_return: false }
    }

    /// Where the last line was read, as `file:line`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.name, self.lines_read)
    }

    pub fn next_line(&mut self) -> Result<Option<String>> {
        let mut bytes = Vec::new();
        self.lines_read += 1;
        loop {
            let Some(byte) = self.source.by_ref().bytes().next() else {
                return Ok((!bytes.is_empty()).then(|| decode(bytes)));
            };
            let byte = byte.with_context(|| format!("cannot read {}", self.name))?;
            let follows_return = std::mem::replace(&mut self.follows_return, byte == b'\r');
            match byte {
                b'\n' if follows_return => {}
                b'\n' | b'\r' => return Ok(Some(decode(bytes))),
                _ => bytes.push(byte),
            }
            ensure!(byte != 0, "{}: this is not a text file (UTF-16 needs a byte-order mark)", self.place());
            ensure!(bytes.len() <= LONGEST_LINE, "{}: {}", self.place(), Flaw::TooLong);
        }
    }
}

/// What is not UTF-8 is taken for Latin-1. Files that were joined have marks in the middle.
fn decode(bytes: Vec<u8>) -> String {
    match String::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').to_owned(),
        Err(error) => error.as_bytes().iter().copied().map(char::from).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn encodings_and_line_endings_give_the_same_lines() {
        let utf16: Vec<u8> = "\u{feff}é\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in
            [b"\xc3\xa9\n\nb\n".to_vec(), b"\xef\xbb\xbf\xc3\xa9\r\rb".to_vec(), b"\xe9\r\n\nb\r\n".to_vec(), utf16]
        {
            let mut file = TextFile::new("f".to_owned(), io::Cursor::new(bytes));
            let lines: Vec<String> = std::iter::from_fn(|| file.next_line().unwrap()).collect();
            assert_eq!(lines, ["é", "", "b"]);
        }
    }
}
