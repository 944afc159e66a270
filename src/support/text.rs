//! Putting users' words into messages safely, and finding what they meant.

use std::borrow::Cow;

/// A longer token is cut, so that an error never echoes a megabyte.
const LONGEST_QUOTE: usize = 80;

/// Whether a character could break a line, steer a terminal, or turn the text after it around.
fn is_unruly(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with spaces for control characters, for a file that has no way to escape them.
pub fn on_one_line(text: &str) -> Cow<'_, str> {
    if text.contains(is_unruly) { text.replace(is_unruly, " ").into() } else { text.into() }
}

/// As [`on_one_line`], but line ends and tabs stay.
pub fn with_line_ends(text: &str) -> Cow<'_, str> {
    let is_unwanted = |character| is_unruly(character) && !matches!(character, '\n' | '\t');
    if text.contains(is_unwanted) { text.replace(is_unwanted, " ").into() } else { text.into() }
}

/// The same compact JSON, with more escaped, so that it is harmless on a terminal and in a page's script.
pub fn inert_json(json: String) -> String {
    if !json.bytes().fold(false, |found, byte| found | (byte == b'<') | (byte >= 0x7f)) {
        return json;
    }
    let mut inert = String::with_capacity(json.len());
    for character in json.chars() {
        if character == '<' || is_unruly(character) {
            inert += &format!("\\u{:04x}", u32::from(character));
        } else {
            inert.push(character);
        }
    }
    inert
}

/// `text` with control characters escaped, so it cannot break a line or steer a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unruly(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// A user's token as an error message shows it.
pub fn quote(token: &str) -> String {
    match token.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("'{}...'", printable(&token[..cut])),
        None => format!("'{}'", printable(token)),
    }
}

/// The name that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(LONGEST_QUOTE).collect::<String>().to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let is_abbreviation = word.len() >= 3 && name.starts_with(&word);
        if is_abbreviation { 1 } else { strsim::damerau_levenshtein(&word, &name) }
    };
    let name = names.into_iter().min_by_key(|name| distance(name))?;
    (distance(name) <= word.len().max(name.len()) / 3).then_some(name)
}

/// The message for a `word` that is none of `names`; `advice` serves when none is near.
pub fn unknown<'a>(kind: &str, word: &str, names: impl IntoIterator<Item = &'a str>, advice: &str) -> String {
    match nearest(word, names) {
        Some(name) => format!("unknown {kind} {}; did you mean '{name}'?", quote(word)),
        None => format!("unknown {kind} {}; {advice}", quote(word)),
    }
}

/// `1 seed`, `2 seeds`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_are_short_and_on_one_line() {
        assert_eq!(quote("a\nb\x1b[2J"), r"'a\nb\u{1b}[2J'");
        assert_eq!(quote(&"é".repeat(500)), format!("'{}...'", "é".repeat(80)));
    }

    #[test]
    fn only_near_names_are_suggested() {
        let names = ["genmove", "board", "setvariant"];
        assert_eq!(nearest("GENMVOE", names), Some("genmove"));
        assert_eq!(nearest("set", names), Some("setvariant"));
        assert_eq!(nearest("xyzzy", names), None);
        assert_eq!((nearest("move", ["solve"]), nearest("level", ["legal"])), (None, None));
    }
}
