//! Reading lines with a limit on their length, so that input without line endings cannot exhaust the memory.

use std::io::{self, BufRead, ErrorKind};

/// The longest valid line, not counting its line ending.
pub const LONGEST_LINE: usize = 1 << 20;

/// The start of an invalid line is kept, so that the error reply can tell which command it answers.
const INVALID_PREFIX_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    TooLong,
    NotUtf8,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// The line without its line ending. Of an invalid line, this is only the start.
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

    fn invalid(bytes: &[u8], error: Flaw) -> Self {
        let prefix = &bytes[..bytes.len().min(INVALID_PREFIX_BYTES)];
        Self { text: String::from_utf8_lossy(prefix).into_owned(), flaw: Some(error) }
    }
}

/// Why [`scan_line`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// This byte ended the line, and has been consumed.
    Ending(u8),
    EndOfInput,
    /// The line is longer than the limit, and its rest is still unread.
    Limit,
}

/// Passes one line to `on_chunk`, a buffer at a time. `find_terminator` gives the index of the byte that ends the line,
/// if a buffer has one. Reading stops early once more than `limit` bytes have been passed.
pub fn scan_line(
    source: &mut impl BufRead,
    find_terminator: impl Fn(&[u8]) -> Option<usize>,
    limit: usize,
    mut on_chunk: impl FnMut(&[u8]),
) -> io::Result<Stop> {
    let mut length = 0;
    while length <= limit {
        let buffer = match source.fill_buf() {
            Ok([]) => return Ok(Stop::EndOfInput),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            buffer => buffer?,
        };
        let end = find_terminator(buffer).unwrap_or(buffer.len());
        let terminator = buffer.get(end).copied();
        on_chunk(&buffer[..end]);
        source.consume(end + usize::from(terminator.is_some()));
        if let Some(terminator) = terminator {
            return Ok(Stop::Ending(terminator));
        }
        length += end;
    }
    Ok(Stop::Limit)
}

/// Reads a line that ends in LF or CRLF, or gives `None` at the end of input. The rest of an overlong line is skipped
/// without being stored.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let newline = |buffer: &[u8]| memchr::memchr(b'\n', buffer);
    match scan_line(source, newline, LONGEST_LINE + "\r".len(), |chunk| bytes.extend_from_slice(chunk))? {
        Stop::EndOfInput if bytes.is_empty() => return Ok(None),
        Stop::Limit => {
            source.skip_until(b'\n')?;
        }
        Stop::Ending(_) | Stop::EndOfInput => {
            bytes.pop_if(|byte| *byte == b'\r');
        }
    }
    if bytes.len() > LONGEST_LINE {
        return Ok(Some(Line::invalid(&bytes, Flaw::TooLong)));
    }
    Ok(Some(match String::from_utf8(bytes) {
        Ok(text) => Line::whole(text),
        Err(error) => Line::invalid(error.as_bytes(), Flaw::NotUtf8),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(bytes: &[u8]) -> Vec<Option<Flaw>> {
        let mut source = bytes;
        std::iter::from_fn(|| read_line(&mut source).unwrap()).map(|line| line.flaw).collect()
    }

    #[test]
    fn the_limit_is_exact_for_either_line_ending() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let text = format!("{}{ending}next", "x".repeat(LONGEST_LINE + excess));
                assert_eq!(errors(text.as_bytes()), [(excess > 0).then_some(Flaw::TooLong), None]);
            }
        }
    }

    #[test]
    fn bad_bytes_spoil_only_their_line() {
        assert_eq!(errors(b"a\n\xff\nb\n"), [None, Some(Flaw::NotUtf8), None]);
    }
}
