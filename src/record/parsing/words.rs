//! A line's words, and what stands between them.

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Space,
    /// Several spaces, which may be a column or just loose typing.
    Wide,
    /// A table's separator, which people put between moves too.
    Cell,
    /// A colon, a bracket or a lone quote, or the beginning of the line. No game reaches across it.
    Fence,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub before: &'a str,
    pub gap: Gap,
    pub is_in_link: bool,
}

impl Word<'_> {
    pub fn is_number(&self) -> bool {
        self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    /// In any case, and with any full stop or emphasis.
    pub fn is_among(&self, names: &[&str]) -> bool {
        let bare = Some(self.text.trim_matches(['.', '!', '*', '_'])).filter(|bare| !bare.is_empty());
        names.iter().any(|name| name.eq_ignore_ascii_case(bare.unwrap_or(self.text)))
    }
}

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

/// A column such as `#N/A`, `50%` or `Game #12` begins no comment, and neither does a link.
fn without_comment(line: &str) -> &str {
    let begins_comment = |&index: &usize| {
        let (before, after) = (&line[..index], &line[index + 1..]);
        if line[index..].starts_with('/') {
            return after.starts_with('/') && !before.ends_with([':', '/']);
        }
        let is_number = after.starts_with(|c: char| c.is_ascii_digit());
        before.trim_end().is_empty() || before.ends_with([' ', '\t']) && !is_number || after.starts_with(' ')
    };
    &line[..memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes()).find(begins_comment).unwrap_or(line.len())]
}

/// The words of a line, up to a comment.
pub fn of(line: &str) -> Vec<Word<'_>> {
    let (mut rest, mut words, mut is_in_link) = (without_comment(line), Vec::new(), false);
    loop {
        let (mut length, mut gap, mut quotes) = (0, Gap::Space, 0);
        while let Some(c) = rest[length..].chars().next() {
            is_in_link &= !(c.is_whitespace() || matches!(c, '"' | ')' | ']' | '>' | '`'));
            is_in_link |= rest[length..].starts_with("://") || rest[length..].starts_with("www.");
            if is_in_link && is_escape(&rest[length..]) {
                length += 3;
                continue;
            }
            let Some(kind) = gap_of(c, is_in_link) else { break };
            gap = gap.max(kind).max(if length > 0 { Gap::Wide } else { Gap::Space });
            quotes += usize::from(matches!(c, '"' | '\''));
            length += c.len_utf8();
        }
        let (before, after) = rest.split_at(length);
        let Some(first) = after.chars().next() else { return words };
        let ends_word = |&(at, c): &(usize, char)| {
            // Chinese and Japanese put no space between a word and the moves.
            let is_other_script = (c >= '\u{2e80}') != (first >= '\u{2e80}');
            gap_of(c, is_in_link).is_some() || is_other_script || is_in_link && is_escape(&after[at..])
        };
        let text = &after[..after.char_indices().find(ends_word).map_or(after.len(), |(at, _)| at)];
        let gap = if before.is_empty() || words.is_empty() || quotes % 2 == 1 { Gap::Fence } else { gap };
        words.push(Word { text, before, gap, is_in_link });
        rest = &after[text.len()..];
    }
}
