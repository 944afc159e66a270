//! Text for messages: escaping untrusted input, suggesting names for typos, and small formatting helpers.

use std::borrow::Cow;

/// A longer token is cut, so that an error never echoes a megabyte.
const MAX_QUOTE_CHARS: usize = 80;

/// Whether a character is a control character, one of Unicode's line separators, or a bidirectional override. These
/// could break a line, send commands to a terminal, or reverse the text that follows.
fn is_control_like(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces control characters with spaces, for a file format that has no way to escape them.
pub fn replace_controls(text: &str) -> Cow<'_, str> {
    if text.contains(is_control_like) { text.replace(is_control_like, " ").into() } else { text.into() }
}

/// Replaces control characters with spaces, but keeps newlines and tabs.
pub fn replace_controls_except_newlines(text: &str) -> Cow<'_, str> {
    let is_unwanted = |character| is_control_like(character) && !matches!(character, '\n' | '\t');
    if text.contains(is_unwanted) { text.replace(is_unwanted, " ").into() } else { text.into() }
}

/// Escapes `<` and control characters in compact JSON. The value stays the same, but the text can be printed on a
/// terminal or put inside an HTML `<script>` element.
pub fn sanitise_json(json: String) -> String {
    // Most JSON needs no change. A fold has no early exit, so the compiler can vectorise this check.
    let may_need_escapes = json.bytes().fold(false, |found, byte| found | (byte == b'<') | (byte >= 0x7f));
    if !may_need_escapes {
        return json;
    }
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character == '<' || is_control_like(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Escapes control characters, so that `text` cannot break a line or send commands to a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control_like(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// Quotes a user's token for an error message, escaped and cut to a reasonable length.
pub fn quote(token: &str) -> String {
    match token.char_indices().nth(MAX_QUOTE_CHARS) {
        Some((cut, _)) => format!("'{}...'", printable(&token[..cut])),
        None => format!("'{}'", printable(token)),
    }
}

/// The name that `word` is most likely a typo or an abbreviation of, by edit distance. At most a third of the letters
/// may differ.
pub fn closest_name<'a>(word: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(MAX_QUOTE_CHARS).collect::<String>().to_lowercase();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let is_abbreviation = word.len() >= 3 && name.starts_with(&word);
        if is_abbreviation { 1 } else { strsim::damerau_levenshtein(&word, &name) }
    };
    let name = names.into_iter().min_by_key(|name| distance(name))?;
    (distance(name) <= word.len().max(name.len()) / 3).then_some(name)
}

/// The error message for a `word` that is not in `names`. It suggests the closest name, or else gives `advice`.
pub fn unknown_name_message<'a>(
    kind: &str,
    word: &str,
    names: impl IntoIterator<Item = &'a str>,
    advice: &str,
) -> String {
    match closest_name(word, names) {
        Some(name) => format!("unknown {kind} {}; did you mean '{name}'?", quote(word)),
        None => format!("unknown {kind} {}; {advice}", quote(word)),
    }
}

/// A count with its noun, as in `1 seed` or `2 seeds`.
pub fn pluralise(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Joins words as in `a, b and c`.
pub fn join_with_and(parts: &[String]) -> String {
    match parts {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => parts.concat(),
    }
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
        assert_eq!(closest_name("GENMVOE", names), Some("genmove"));
        assert_eq!(closest_name("set", names), Some("setvariant"));
        assert_eq!(closest_name("xyzzy", names), None);
        assert_eq!((closest_name("move", ["solve"]), closest_name("level", ["legal"])), (None, None));
    }
}
