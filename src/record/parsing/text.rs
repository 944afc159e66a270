//! Text files as people save them: UTF-8, UTF-16 or an older encoding, with any line ending.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read};
use std::rc::Rc;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::memmem::Finder;

use crate::support::lines::{LineError, MAX_LINE_BYTES, ScanEnd, scan_line};

/// An overlong line is skipped up to this many bytes. A longer one may never end, so reading stops there.
const MAX_SKIPPED_BYTES: usize = 64 << 20;

/// The name of bytes that a client has sent. The client knows what to call them, so messages give only the line.
pub const UNNAMED: &str = "";

/// `file:9`, or `line 9` if the file has no name.
pub fn place(name: &str, line_number: usize) -> String {
    if name == UNNAMED { format!("line {line_number}") } else { format!("{name}:{line_number}") }
}

/// A message, after the name or the place that it is about.
pub fn located(place: &str, message: &str) -> String {
    if place == UNNAMED { message.to_owned() } else { format!("{place}: {message}") }
}

/// The bytes of a file.
pub struct Input<'a> {
    /// The name to show in messages, or [`UNNAMED`].
    pub name: String,
    /// A copy of the first bytes, from which a binary format is recognised.
    pub head: Vec<u8>,
    pub bytes: Box<dyn Read + 'a>,
    was_full: Rc<Cell<bool>>,
}

impl<'a> Input<'a> {
    pub fn new(name: String, bytes: impl Read + 'a) -> Result<Self> {
        let (mut head, was_full) = (Vec::new(), Rc::default());
        let mut source = FillTracker { bytes, was_full: Rc::clone(&was_full) };
        source.by_ref().take(16).read_to_end(&mut head).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: Box::new(io::Cursor::new(head.clone()).chain(source)), head, was_full })
    }
}

/// Remembers whether the last read filled its buffer. If so, more input is probably ready: a program that sends a few
/// lines and then waits never fills the buffer.
struct FillTracker<R> {
    bytes: R,
    was_full: Rc<Cell<bool>>,
}

impl<R: Read> Read for FillTracker<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&length| self.was_full.set(length == buffer.len()))
    }
}

/// The lines of a file.
pub struct TextFile<'a> {
    pub name: String,
    source: BufReader<Box<dyn Read + 'a>>,
    was_full: Rc<Cell<bool>>,
    /// The number of the last line that was read, from 1.
    pub line_number: usize,
    /// The encoding that an SGF game has declared in its `CA` property.
    pub charset: Option<&'static Encoding>,
    /// The encoding that was detected at the first line that is not ASCII.
    pub encoding: Option<&'static Encoding>,
    follows_carriage_return: bool,
    is_in_long_line: bool,
    has_ended: bool,
}

impl<'a> TextFile<'a> {
    pub fn new(input: Input<'a>) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input.bytes);
        Self {
            name: input.name,
            source: BufReader::with_capacity(1 << 16, Box::new(decoded)),
            was_full: input.was_full,
            line_number: 0,
            charset: None,
            encoding: None,
            follows_carriage_return: false,
            is_in_long_line: false,
            has_ended: false,
        }
    }

    /// Reading can continue after the error for an overlong line. After any other error, the file has ended.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        if std::mem::take(&mut self.is_in_long_line) && self.read_line(MAX_SKIPPED_BYTES, |_| {})? == ScanEnd::TooLong {
            self.has_ended = true;
            bail!("{}: the line does not end, so the rest is not read", self.place());
        }
        if self.has_ended {
            return Ok(None);
        }
        self.line_number += 1;
        let mut bytes = Vec::new();
        let stop = self.read_line(MAX_LINE_BYTES, |piece| bytes.extend_from_slice(piece))?;
        self.is_in_long_line = stop == ScanEnd::TooLong;
        ensure!(bytes.len() <= MAX_LINE_BYTES, "{}: {}", self.place(), LineError::TooLong);
        self.has_ended = stop == ScanEnd::EndOfInput;
        if self.has_ended && bytes.is_empty() {
            return Ok(None);
        }
        let text = self.decode(bytes)?;
        // Concatenated files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
        let trimmed = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        Ok(Some(if trimmed.len() == text.len() { text } else { trimmed.to_owned() }))
    }

    /// A file has one encoding, which is detected at the first line that is not ASCII. Only SGF may declare another.
    fn decode(&mut self, bytes: Vec<u8>) -> Result<String> {
        self.charset = declared_charset(&bytes).or(self.charset);
        if bytes.is_ascii() {
            return Ok(String::from_utf8(bytes)?);
        }
        let ahead = self.source.buffer();
        // `CA` may come later in the SGF node than this line.
        let rest_of_node = ahead[..ahead.len().min(1024)].split(|&byte| byte == b';').next().unwrap_or_default();
        // Valid UTF-8 overrides `CA`, since an editor that converts a file does not update the property.
        let is_utf8 = str::from_utf8(&bytes).is_ok();
        let declared = if is_utf8 { None } else { self.charset.or_else(|| declared_charset(rest_of_node)) };
        let encoding = declared
            .unwrap_or_else(|| self.encoding.get_or_insert_with(|| detect(&[&bytes, &b"\n"[..], ahead].concat())));
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes).map(Cow::into_owned);
        text.with_context(|| {
            let (place, encoding) = (self.place(), encoding.name());
            format!("{place}: the file is read as {encoding}, but this line is not; save all of it as UTF-8")
        })
    }

    fn place(&self) -> String {
        place(&self.name, self.line_number)
    }

    /// Whether more can be read without waiting for whoever writes it.
    pub fn has_more_ready(&self) -> bool {
        self.source.buffer().len() > usize::from(self.follows_carriage_return) || self.was_full.get()
    }

    /// A line may end in CR, LF or both. A zero byte shows that the file is not text.
    fn read_line(&mut self, limit: usize, take: impl FnMut(&[u8])) -> Result<ScanEnd> {
        let unreadable = || format!("cannot read {}", self.name);
        self.has_ended = true;
        if self.follows_carriage_return && self.source.fill_buf().with_context(unreadable)?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let ending = |buffer: &[u8]| memchr::memchr3(b'\n', b'\r', 0, buffer);
        let stop = scan_line(&mut self.source, ending, limit, take).with_context(unreadable)?;
        ensure!(
            stop != ScanEnd::Terminator(0),
            "{}: this is not a text file, or it is UTF-16 without a byte-order mark",
            self.place()
        );
        self.follows_carriage_return = stop == ScanEnd::Terminator(b'\r');
        self.has_ended = false;
        Ok(stop)
    }
}

fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    static PROPERTY: LazyLock<Finder> = LazyLock::new(|| Finder::new("CA["));
    let label = bytes[PROPERTY.find(bytes)? + "CA[".len()..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|&charset| charset.is_ascii_compatible() && charset != UTF_8)
}

fn detect(sample: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    // A few names are little to go by, and the detector takes `Hélène` for Czech unless it is told the region.
    // Western text has no letters among these bytes, where Polish has its `ł` and `ż`.
    let is_western = !sample.iter().any(|byte| (0xa1..=0xbf).contains(byte));
    detector.guess(is_western.then_some(b"fr"), Utf8Detection::Allow)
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
        for bytes in narrow.into_iter().chain([utf16("\u{feff}abé\r\n\r\nb")]) {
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
