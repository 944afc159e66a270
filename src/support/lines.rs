//! Reading lines from a source that cannot be trusted to keep them short.

use std::io::{self, BufRead, ErrorKind};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// At this byte, which is consumed.
    Ending(u8),
    EndOfInput,
    Limit,
}

/// Shows `take` a line's pieces, up to the ending that `find_ending` points at, or until it is over `limit`.
pub fn scan_line(
    source: &mut impl BufRead,
    find_ending: impl Fn(&[u8]) -> Option<usize>,
    limit: usize,
    mut take: impl FnMut(&[u8]),
) -> io::Result<Stop> {
    let mut length = 0;
    while length <= limit {
        let buffer = match source.fill_buf() {
            Ok([]) => return Ok(Stop::EndOfInput),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            buffer => buffer?,
        };
        let end = find_ending(buffer).unwrap_or(buffer.len());
        let ending = buffer.get(end).copied();
        take(&buffer[..end]);
        source.consume(end + usize::from(ending.is_some()));
        if let Some(ending) = ending {
            return Ok(Stop::Ending(ending));
        }
        length += end;
    }
    Ok(Stop::Limit)
}

/// The next line of a protocol, or `None` at the end. The excess of a long line is dropped as it arrives.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let newline = |buffer: &[u8]| memchr::memchr(b'\n', buffer);
    match scan_line(source, newline, LONGEST_LINE + "\r".len(), |piece| bytes.extend_from_slice(piece))? {
        Stop::EndOfInput if bytes.is_empty() => return Ok(None),
        Stop::Limit => _ = source.skip_until(b'\n')?,
        _ => _ = bytes.pop_if(|byte| *byte == b'\r'),
    }
    if bytes.len() > LONGEST_LINE {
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
