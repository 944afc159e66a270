//! The text of an event's file, which is kept so that errors can give their line.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::record::text::TextFile;
use crate::support::text::printable;

const MAX_FILE_BYTES: usize = 4 << 20;

pub struct TomlText {
    pub name: String,
    text: String,
}

impl TomlText {
    pub fn read(path: &Path) -> Result<Self> {
        let (mut file, mut text) = (TextFile::open(path)?, String::new());
        while let Some(line) = file.next_line()? {
            text.extend([&line, "\n"]);
            ensure!(text.len() <= MAX_FILE_BYTES, "{} is larger than 4 MiB", file.name);
        }
        Ok(Self { name: file.name, text })
    }

    fn line_index(&self, span: &Range<usize>) -> usize {
        self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    /// The `file:line` at which a span begins.
    pub fn location(&self, span: Range<usize>) -> String {
        format!("{}:{}", self.name, 1 + self.line_index(&span))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = self.text.lines().nth(self.line_index(&span)).unwrap_or_default();
            let advice = line.chars().find_map(lookalike).map(|what| format!("; this line has {what}"));
            anyhow!("{}: {}{}", self.location(span), printable(error.message()), advice.unwrap_or_default())
        })
    }

    /// A value exactly as it is written. Parsing would turn the number `1.10` into `1.1`.
    pub fn as_written<T>(&self, value: &Spanned<T>) -> &str {
        &self.text[value.span()]
    }

    /// Calls `read` with a value, and adds the value's `file:line` to any error.
    pub fn with_location<T, R>(&self, value: &Spanned<T>, read: impl FnOnce(&T) -> Result<R>) -> Result<R> {
        read(value.get_ref()).with_context(|| self.location(value.span()))
    }
}

/// Describes a character that word processors and web pages insert, and that is hard to spot in a TOML file.
fn lookalike(character: char) -> Option<&'static str> {
    match character {
        '\u{2018}'..='\u{201f}' => Some("a curly quote, where TOML needs a straight one"),
        '\u{200b}' | '\u{feff}' => Some("an invisible character"),
        _ if character.is_whitespace() && !character.is_ascii() => {
            Some("a special space, where TOML needs a plain one")
        }
        _ => None,
    }
}
