//! Splits a line of free text into words, and classifies the gap before each word.

/// How strongly two words are separated, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    /// Several spaces, which may be a column or just loose typing.
    Wide,
    /// A comma, a tab or another separator of table cells. People also put these between moves.
    Cell,
    /// A colon, a bracket, an unpaired quote, or the start of the line. No game continues across it.
    Fence,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// The characters between the previous word and this one.
    pub before: &'a str,
    pub gap: Gap,
    pub is_in_link: bool,
}

impl Word<'_> {
    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Whether the word is one of `names`, ignoring case, full stops and marks of emphasis.
    pub fn is_among(&self, names: &[&str]) -> bool {
        let trimmed = self.text.trim_matches(['.', '!', '*', '_']);
        let text = if trimmed.is_empty() { self.text } else { trimmed };
        names.iter().any(|name| name.eq_ignore_ascii_case(text))
    }
}

/// The gap that a character makes, or `None` if it belongs to a word.
fn gap_of(c: char, is_in_link: bool) -> Option<Gap> {
    match c {
        'a'..='z' | 'A'..='Z' | '0'..='9' => None,
        ',' | ';' | '|' | '\t' | '、' | '"' | '\'' => Some(Gap::Cell),
        '`' | ':' | '=' | '&' | '(' | ')' | '[' | ']' | '{' | '}' | '<' => Some(Gap::Fence),
        _ if !c.is_ascii() && "“”„‘’«»「」『』【】。•".contains(c) => Some(Gap::Fence),
        '/' | '?' | '#' if is_in_link => Some(Gap::Fence),
        // `>` quotes a mail, or is the head of an arrow.
        _ => (c.is_whitespace() || matches!(c, '>' | '→' | '\u{200b}')).then_some(Gap::Space),
    }
}

/// A link writes a space as `%20`, and a comma as `%2C`.
fn is_escape(text: &str) -> bool {
    matches!(text.as_bytes(), [b'%', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit())
}

/// Removes a comment that begins with `#`, `%` or `//`. There is none in `#N/A`, `50%`, `Game #12` or a link.
fn without_comment(line: &str) -> &str {
    let begins_comment = |&index: &usize| {
        let (before, after) = (&line[..index], &line[index + 1..]);
        if line[index..].starts_with('/') {
            return after.starts_with('/') && !before.ends_with([':', '/']);
        }
        let begins_line = before.trim_end().is_empty();
        let begins_word = before.ends_with([' ', '\t']);
        let is_number = after.starts_with(|c: char| c.is_ascii_digit());
        begins_line || (begins_word && !is_number) || after.starts_with(' ')
    };
    let end = memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes()).find(begins_comment);
    &line[..end.unwrap_or(line.len())]
}

/// Reads the gap at the start of `text`, and returns its kind and length. A link may begin or end within the gap.
fn read_gap(text: &str, is_in_link: &mut bool) -> (Gap, usize) {
    let (mut gap, mut length, mut quotes) = (Gap::Space, 0, 0);
    while let Some(c) = text[length..].chars().next() {
        let rest = &text[length..];
        if rest.starts_with("://") || rest.starts_with("www.") {
            *is_in_link = true;
        } else if c.is_whitespace() || matches!(c, '"' | ')' | ']' | '>' | '`') {
            *is_in_link = false;
        }
        if *is_in_link && is_escape(rest) {
            length += "%20".len();
            continue;
        }
        let Some(kind) = gap_of(c, *is_in_link) else { break };
        gap = gap.max(kind).max(if length > 0 { Gap::Wide } else { Gap::Space });
        quotes += usize::from(matches!(c, '"' | '\''));
        length += c.len_utf8();
    }
    if length == 0 || quotes % 2 == 1 {
        gap = Gap::Fence;
    }
    (gap, length)
}

/// The word at the start of `text`.
fn first_word(text: &str, is_in_link: bool) -> &str {
    // Chinese and Japanese put no space between a word and the moves, so a change of script ends a word.
    let is_cjk = |c: char| c >= '\u{2e80}';
    let begins_with_cjk = text.starts_with(is_cjk);
    let ends_word = |&(index, c): &(usize, char)| {
        gap_of(c, is_in_link).is_some() || is_cjk(c) != begins_with_cjk || (is_in_link && is_escape(&text[index..]))
    };
    text.char_indices().find(ends_word).map_or(text, |(end, _)| &text[..end])
}

/// The words of a line, up to a comment.
pub fn split(line: &str) -> Vec<Word<'_>> {
    let mut rest = without_comment(line);
    let mut words = Vec::new();
    let mut is_in_link = false;
    loop {
        let (gap, length) = read_gap(rest, &mut is_in_link);
        let (before, after) = rest.split_at(length);
        if after.is_empty() {
            return words;
        }
        let text = first_word(after, is_in_link);
        let gap = if words.is_empty() { Gap::Fence } else { gap };
        words.push(Word { text, before, gap, is_in_link });
        rest = &after[text.len()..];
    }
}
