//! Reading lines from a source that cannot be trusted to keep them short.

use std::io::{self, BufRead, Read};

/// The longest line that is read whole, without its line ending.
pub const LONGEST_LINE: usize = 1 << 20;

/// How much of a refused line is kept, to tell where it came from.
const KEPT_OF_REFUSED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    TooLong,
    NotUtf8,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// The line without its ending; only its beginning if it has a flaw.
    pub text: String,
    pub flaw: Option<Flaw>,
}

impl std::fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::TooLong => "the line is longer than 1 MiB",
            Self::NotUtf8 => "the line is not valid UTF-8",
        })
    }
}

impl Line {
    pub fn whole(text: String) -> Self {
        Self { text, flaw: None }
    }

    fn refused(bytes: &[u8], flaw: Flaw) -> Self {
        let beginning = &bytes[..bytes.len().min(KEPT_OF_REFUSED)];
        Self { text: String::from_utf8_lossy(beginning).into_owned(), flaw: Some(flaw) }
    }
}

/// The next line, or `None` at the end. The excess of a long line is dropped as it arrives.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let room = (LONGEST_LINE + "\r\n".len()) as u64;
    if source.by_ref().take(room).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_ended = bytes.pop_if(|byte| *byte == b'\n').is_some();
    bytes.pop_if(|byte| *byte == b'\r');
    if bytes.len() > LONGEST_LINE {
        if !is_ended {
            source.skip_until(b'\n')?;
        }
        return Ok(Some(Line::refused(&bytes, Flaw::TooLong)));
    }
    Ok(Some(match String::from_utf8(bytes) {
        Ok(text) => Line::whole(text),
        Err(error) => Line::refused(error.as_bytes(), Flaw::NotUtf8),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flaws(bytes: &[u8]) -> Vec<Option<Flaw>> {
        let mut source = bytes;
        std::iter::from_fn(|| read_line(&mut source).unwrap()).map(|line| line.flaw).collect()
    }

    #[test]
    fn the_limit_is_exact_for_either_line_ending() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let text = format!("{}{ending}next", "x".repeat(LONGEST_LINE + excess));
                assert_eq!(flaws(text.as_bytes()), [(excess > 0).then_some(Flaw::TooLong), None]);
            }
        }
    }

    #[test]
    fn bad_bytes_spoil_only_their_line() {
        assert_eq!(flaws(b"a\n\xff\nb\n"), [None, Some(Flaw::NotUtf8), None]);
    }
}
