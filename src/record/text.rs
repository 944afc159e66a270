//! Text files as people save them: UTF-8, UTF-16 or an older encoding, with any line ending.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memmem::Finder;

use crate::support::lines::{Flaw, LONGEST_LINE, Stop, scan_line};

/// A line that is longer still may never end, so nothing after it is looked for.
const LONGEST_SKIP: usize = 64 << 20;

/// The bytes of a file, of which the first have been looked at.
pub struct Input<'a> {
    /// The name to show in messages.
    pub name: String,
    pub head: Vec<u8>,
    pub bytes: Box<dyn Read + 'a>,
}

impl<'a> Input<'a> {
    pub fn new(name: String, mut source: impl Read + 'a) -> Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(16).read_to_end(&mut head).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: Box::new(io::Cursor::new(head.clone()).chain(source)), head })
    }
}

/// The lines of a file.
pub struct TextFile<'a> {
    pub name: String,
    source: BufReader<Box<dyn Read + 'a>>,
    /// The number of the last line that was read, from 1.
    pub line_number: usize,
    /// What an SGF game has said of its bytes, by `CA`.
    pub charset: Option<&'static Encoding>,
    follows_return: bool,
    is_in_long_line: bool,
    has_failed: bool,
}

impl<'a> TextFile<'a> {
    pub fn new(input: Input<'a>) -> Self {
        // Without a byte-order mark, UTF-16 shows by the zeros beside its ASCII. Neither library looks for it.
        let unmarked = match input.head[..] {
            [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
            [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
            _ => None,
        };
        let decoded =
            DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).strip_bom(true).build(input.bytes);
        Self {
            name: input.name,
            source: BufReader::with_capacity(1 << 16, Box::new(decoded)),
            line_number: 0,
            charset: None,
            follows_return: false,
            is_in_long_line: false,
            has_failed: false,
        }
    }

    /// After a line that is too long it can go on; after any other error the file has ended.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        if std::mem::take(&mut self.is_in_long_line) && self.read_line(LONGEST_SKIP, |_| {})? == Stop::Limit {
            self.has_failed = true;
            bail!("{}:{}: the line does not end, so the rest is not read", self.name, self.line_number);
        }
        if self.has_failed {
            return Ok(None);
        }
        self.line_number += 1;
        let mut bytes = Vec::new();
        let stop = self.read_line(LONGEST_LINE, |piece| bytes.extend_from_slice(piece))?;
        self.is_in_long_line = stop == Stop::Limit;
        ensure!(bytes.len() <= LONGEST_LINE, "{}:{}: {}", self.name, self.line_number, Flaw::TooLong);
        Ok((stop != Stop::EndOfInput || !bytes.is_empty()).then(|| self.decode(bytes)))
    }

    /// What is valid UTF-8 is taken for that, since editors change a file's encoding and leave its `CA`.
    fn decode(&mut self, bytes: Vec<u8>) -> String {
        self.charset = declared_charset(&bytes).or(self.charset);
        if bytes.is_ascii() || str::from_utf8(&bytes).is_ok() {
            return decode(bytes);
        }
        // `CA` may stand below the names.
        let ahead = self.source.buffer().split(|&byte| byte == b';').next().unwrap_or_default();
        match self.charset.or_else(|| declared_charset(&ahead[..ahead.len().min(1024)])) {
            Some(charset) => charset.decode_without_bom_handling(&bytes).0.into_owned(),
            None => decode(bytes),
        }
    }

    /// Whether more can be read without waiting for whoever writes it.
    pub fn has_more_at_hand(&self) -> bool {
        self.source.buffer().len() > usize::from(self.follows_return)
    }

    /// A line may end in CR, LF or both. A zero shows that the file is no text.
    fn read_line(&mut self, limit: usize, take: impl FnMut(&[u8])) -> Result<Stop> {
        let unreadable = || format!("cannot read {}", self.name);
        self.has_failed = true;
        if self.follows_return && self.source.fill_buf().with_context(unreadable)?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let ending = |buffer: &[u8]| memchr::memchr3(b'\n', b'\r', 0, buffer);
        let stop = scan_line(&mut self.source, ending, limit, take).with_context(unreadable)?;
        ensure!(stop != Stop::Ending(0), "{}:{}: this is not a text file", self.name, self.line_number);
        self.follows_return = stop == Stop::Ending(b'\r');
        self.has_failed = false;
        Ok(stop)
    }
}

fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    static PROPERTY: LazyLock<Finder> = LazyLock::new(|| Finder::new("CA["));
    let label = bytes[PROPERTY.find(bytes)? + "CA[".len()..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&charset| charset.is_ascii_compatible() && charset != UTF_8)
}

/// Each line stands alone, since files in different encodings may have been joined.
pub fn decode(bytes: Vec<u8>) -> String {
    let text = String::from_utf8(bytes).unwrap_or_else(|error| from_older_encoding(error.as_bytes()));
    // Files that were joined have marks in the middle, and DOS ends a file with Ctrl-Z.
    let trimmed = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if trimmed.len() == text.len() { text } else { trimmed.to_owned() }
}

fn from_older_encoding(bytes: &[u8]) -> String {
    // The detector is slow, and learns nothing from the moves that follow the names.
    let end = bytes.iter().rposition(|byte| !byte.is_ascii()).map_or(0, |last| bytes.len().min(last + 4));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], true);
    // One name is little to go by. In doubt it is Western, as in the French federation's base.
    detector.guess(Some(b"fr"), Utf8Detection::Deny).decode_without_bom_handling(bytes).0.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(bytes: impl Read + 'static) -> TextFile<'static> {
        TextFile::new(Input::new("f".to_owned(), bytes).unwrap())
    }

    #[test]
    fn encodings_and_line_endings_give_the_same_lines() {
        let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let narrow = [&b"ab\xc3\xa9\n\nb\n"[..], b"\xef\xbb\xbfab\xc3\xa9\r\rb", b"ab\xe9\r\n\nb\r\n"].map(Vec::from);
        for bytes in narrow.into_iter().chain([utf16("\u{feff}abé\r\n\r\nb"), utf16("abé\n\nb")]) {
            let mut file = file(io::Cursor::new(bytes));
            let lines: Vec<String> = std::iter::from_fn(|| file.next_line().unwrap()).collect();
            assert_eq!(lines, ["abé", "", "b"]);
        }
    }

    #[test]
    fn a_long_line_is_skipped_and_an_endless_one_ends_the_file() {
        let read = |mut file: TextFile| [(); 3].map(|()| file.next_line().map_err(|error| error.to_string()));
        let too_long = || Err("f:1: the line is longer than 1 MiB".to_owned());
        let long = || io::repeat(b'x').take(3 << 20);
        assert_eq!(read(file(long().chain(&b"\r\nb"[..]))), [too_long(), Ok(Some("b".to_owned())), Ok(None)]);
        assert_eq!(read(file(long())), [too_long(), Ok(None), Ok(None)]);
        let endless = Err("f:1: the line does not end, so the rest is not read".to_owned());
        assert_eq!(read(file(io::repeat(b'x'))), [too_long(), endless, Ok(None)]);
    }
}
