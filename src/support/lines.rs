//! Reading lines with a limit on their length, so that input without line endings cannot exhaust the memory.

use std::io::{self, BufRead, ErrorKind};

/// The longest valid line, not counting its line ending.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// The start of an invalid line is kept, so that the error reply can tell which command it answers.
const INVALID_PREFIX_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineError {
    TooLong,
    NotUtf8,
}

#[derive(Debug, PartialEq, Eq)]
pub struct InputLine {
    /// The line without its line ending. Of an invalid line, this is only the start.
    pub text: String,
    pub error: Option<LineError>,
}

impl std::fmt::Display for LineError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::TooLong => "the line is longer than 1 MiB",
            Self::NotUtf8 => "the line is not valid UTF-8",
        })
    }
}

impl InputLine {
    pub fn valid(text: String) -> Self {
        Self { text, error: None }
    }

    fn invalid(bytes: &[u8], error: LineError) -> Self {
        let prefix = &bytes[..bytes.len().min(INVALID_PREFIX_BYTES)];
        Self { text: String::from_utf8_lossy(prefix).into_owned(), error: Some(error) }
    }
}

/// Why [`scan_line`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScanEnd {
    /// This byte ended the line, and has been consumed.
    Terminator(u8),
    EndOfInput,
    /// The line is longer than the limit, and its rest is still unread.
    TooLong,
}

/// Passes one line to `on_chunk`, a buffer at a time. `find_terminator` gives the index of the byte that ends the line,
/// if a buffer has one. Reading stops early once more than `limit` bytes have been passed.
pub fn scan_line(
    source: &mut impl BufRead,
    find_terminator: impl Fn(&[u8]) -> Option<usize>,
    limit: usize,
    mut on_chunk: impl FnMut(&[u8]),
) -> io::Result<ScanEnd> {
    let mut length = 0;
    while length <= limit {
        let buffer = match source.fill_buf() {
            Ok([]) => return Ok(ScanEnd::EndOfInput),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            buffer => buffer?,
        };
        let end = find_terminator(buffer).unwrap_or(buffer.len());
        let terminator = buffer.get(end).copied();
        on_chunk(&buffer[..end]);
        source.consume(end + usize::from(terminator.is_some()));
        if let Some(terminator) = terminator {
            return Ok(ScanEnd::Terminator(terminator));
        }
        length += end;
    }
    Ok(ScanEnd::TooLong)
}

/// Reads a line that ends in LF or CRLF, or gives `None` at the end of input. The rest of an overlong line is skipped
/// without being stored.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    let mut bytes = Vec::new();
    let newline = |buffer: &[u8]| memchr::memchr(b'\n', buffer);
    match scan_line(source, newline, MAX_LINE_BYTES + "\r".len(), |chunk| bytes.extend_from_slice(chunk))? {
        ScanEnd::EndOfInput if bytes.is_empty() => return Ok(None),
        ScanEnd::TooLong => {
            source.skip_until(b'\n')?;
        }
        ScanEnd::Terminator(_) | ScanEnd::EndOfInput => {
            bytes.pop_if(|byte| *byte == b'\r');
        }
    }
    if bytes.len() > MAX_LINE_BYTES {
        return Ok(Some(InputLine::invalid(&bytes, LineError::TooLong)));
    }
    Ok(Some(match String::from_utf8(bytes) {
        Ok(text) => InputLine::valid(text),
        Err(error) => InputLine::invalid(error.as_bytes(), LineError::NotUtf8),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(bytes: &[u8]) -> Vec<Option<LineError>> {
        let mut source = bytes;
        std::iter::from_fn(|| read_line(&mut source).unwrap()).map(|line| line.error).collect()
    }

    #[test]
    fn the_limit_is_exact_for_either_line_ending() {
        for ending in ["\n", "\r\n"] {
            for excess in 0..4 {
                let text = format!("{}{ending}next", "x".repeat(MAX_LINE_BYTES + excess));
                assert_eq!(errors(text.as_bytes()), [(excess > 0).then_some(LineError::TooLong), None]);
            }
        }
    }

    #[test]
    fn bad_bytes_spoil_only_their_line() {
        assert_eq!(errors(b"a\n\xff\nb\n"), [None, Some(LineError::NotUtf8), None]);
    }
}
