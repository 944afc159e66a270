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

use crate::support::lines::{Flaw, LONGEST_LINE, Stop, scan_line};

/// A line that is longer still may never end, so nothing after it is looked for.
const LONGEST_SKIP: usize = 64 << 20;

/// The bytes of a file, of which the first have been looked at.
pub struct Input<'a> {
    /// The name to show in messages.
    pub name: String,
    pub head: Vec<u8>,
    pub bytes: Box<dyn Read + 'a>,
    was_full: Rc<Cell<bool>>,
}

impl<'a> Input<'a> {
    pub fn new(name: String, bytes: impl Read + 'a) -> Result<Self> {
        let (mut head, was_full) = (Vec::new(), Rc::default());
        let mut source = Source { bytes, was_full: Rc::clone(&was_full) };
        source.by_ref().take(16).read_to_end(&mut head).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: Box::new(io::Cursor::new(head.clone()).chain(source)), head, was_full })
    }
}

/// A source that remembers whether its last read filled the buffer, which a waiting program's few lines never do.
struct Source<R> {
    bytes: R,
    was_full: Rc<Cell<bool>>,
}

impl<R: Read> Read for Source<R> {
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
    /// What an SGF game has said of its bytes, by `CA`.
    pub charset: Option<&'static Encoding>,
    /// What the detector has made of the file, once a line was not ASCII.
    pub encoding: Option<&'static Encoding>,
    follows_return: bool,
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
            follows_return: false,
            is_in_long_line: false,
            has_ended: false,
        }
    }

    /// After a line that is too long it can go on; after any other error the file has ended.
    pub fn next_line(&mut self) -> Result<Option<String>> {
        if std::mem::take(&mut self.is_in_long_line) && self.read_line(LONGEST_SKIP, |_| {})? == Stop::Limit {
            self.has_ended = true;
            bail!("{}:{}: the line does not end, so the rest is not read", self.name, self.line_number);
        }
        if self.has_ended {
            return Ok(None);
        }
        self.line_number += 1;
        let mut bytes = Vec::new();
        let stop = self.read_line(LONGEST_LINE, |piece| bytes.extend_from_slice(piece))?;
        self.is_in_long_line = stop == Stop::Limit;
        ensure!(bytes.len() <= LONGEST_LINE, "{}:{}: {}", self.name, self.line_number, Flaw::TooLong);
        self.has_ended = stop == Stop::EndOfInput;
        if self.has_ended && bytes.is_empty() {
            return Ok(None);
        }
        let text = self.decode(bytes)?;
        // Files that were joined have marks in the middle, and DOS ends a file with Ctrl-Z.
        let trimmed = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        Ok(Some(if trimmed.len() == text.len() { text } else { trimmed.to_owned() }))
    }

    /// A file has one encoding, which is detected where it first matters. Only SGF may declare another.
    fn decode(&mut self, bytes: Vec<u8>) -> Result<String> {
        self.charset = declared_charset(&bytes).or(self.charset);
        if bytes.is_ascii() {
            return Ok(String::from_utf8(bytes)?);
        }
        let ahead = self.source.buffer();
        // `CA` may stand below the names. Editors that convert a file to UTF-8 leave it as it was.
        let node = ahead[..ahead.len().min(1024)].split(|&byte| byte == b';').next().unwrap_or_default();
        let declared = str::from_utf8(&bytes).err().and_then(|_| self.charset.or_else(|| declared_charset(node)));
        let encoding = declared
            .unwrap_or_else(|| self.encoding.get_or_insert_with(|| detect(&[&bytes, &b"\n"[..], ahead].concat())));
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes).map(Cow::into_owned);
        text.with_context(|| {
            let (name, number, encoding) = (&self.name, self.line_number, encoding.name());
            format!("{name}:{number}: the file is read as {encoding}, but this line is not; save all of it as UTF-8")
        })
    }

    /// Whether more can be read without waiting for whoever writes it.
    pub fn has_more_at_hand(&self) -> bool {
        self.source.buffer().len() > usize::from(self.follows_return) || self.was_full.get()
    }

    /// A line may end in CR, LF or both. A zero shows that the file is no text.
    fn read_line(&mut self, limit: usize, take: impl FnMut(&[u8])) -> Result<Stop> {
        let unreadable = || format!("cannot read {}", self.name);
        self.has_ended = true;
        if self.follows_return && self.source.fill_buf().with_context(unreadable)?.starts_with(b"\n") {
            self.source.consume(1);
        }
        let ending = |buffer: &[u8]| memchr::memchr3(b'\n', b'\r', 0, buffer);
        let stop = scan_line(&mut self.source, ending, limit, take).with_context(unreadable)?;
        ensure!(
            stop != Stop::Ending(0),
            "{}:{}: this is not a text file, or it is UTF-16 without a byte-order mark",
            self.name,
            self.line_number
        );
        self.follows_return = stop == Stop::Ending(b'\r');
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
