//! The text of comments in PGN and OGN: the commands within it, and its escapes.

use crate::record::model::Decision;
use crate::record::notation::moves::Family;
use crate::record::notation::time::parse_seconds;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::variations::AnnotationKind;
use crate::support::text::replace_controls_except_newlines;

/// The command for the time that a move took.
pub const ELAPSED: &str = "[%emt ";

/// A command of our own, for the result of a variation.
pub const RESULT: &str = "[%result ";

/// HTML entities for the characters that OGN has no way to write in some places.
const ENTITIES: [(char, &str); 3] = [('\n', "&#10;"), (')', "&#41;"), ('&', "&#38;")];

/// Escapes every `letter`, and any text that would be mistaken for an entity.
pub fn with_entities(text: &str, letter: char) -> String {
    let text = text.replace("&#", "&#38;#");
    let entity = ENTITIES.iter().find(|(plain, _)| *plain == letter);
    entity.map_or(text.clone(), |(_, entity)| text.replace(letter, entity))
}

pub fn without_entities(text: &str) -> String {
    ENTITIES.iter().fold(text.to_owned(), |text, (plain, entity)| text.replace(entity, &plain.to_string()))
}

/// At the beginning of a line, readers take `[` for the next game's tag, and `%` for a line to skip.
fn needs_indent(line: &str) -> bool {
    line.trim_start_matches(' ').starts_with(['[', '%'])
}

/// Indents each further line of a comment that a reader could mistake for something else.
pub fn indented(text: &str) -> String {
    let mut indented = String::with_capacity(text.len());
    for (index, line) in replace_controls_except_newlines(text).split('\n').enumerate() {
        if index > 0 {
            indented.push_str(if needs_indent(line) { "\n " } else { "\n" });
        }
        indented.push_str(line);
    }
    indented
}

fn unindented(text: &str) -> String {
    let plain = |line| if needs_indent(line) { line.strip_prefix(' ').unwrap_or(line) } else { line };
    text.split('\n').map(plain).collect::<Vec<_>>().join("\n")
}

/// Takes a command such as `[%emt 0:00:02]` out of a comment, if `parse` understands its argument.
fn take_command<T>(text: &mut String, command: &str, parse: fn(&str) -> Option<T>) -> Option<T> {
    let (before, rest) = text.split_once(command)?;
    let (argument, after) = rest.split_once(']')?;
    let value = parse(argument)?;
    *text = format!("{} {}", before.trim_end_matches(' '), after.trim_start_matches(' '));
    Some(value)
}

/// Adds a comment to a line, and interprets the commands in it.
pub fn read(text: &str, line: usize, parsed: &mut ParsedGame) {
    // In a file with times, nearly every comment is a time and nothing else.
    let time = text.strip_prefix(ELAPSED).and_then(|rest| parse_seconds(rest.strip_suffix(']')?));
    let has_moves = !parsed.moves_of(line).is_empty();
    if has_moves && time.is_some() {
        return parsed.add_stats(line, None, time);
    }
    let mut text = unindented(text);
    if has_moves && let Some(seconds) = take_command(&mut text, ELAPSED, parse_seconds) {
        parsed.add_stats(line, None, Some(seconds));
    }
    if let Some(decision) = take_command(&mut text, RESULT, Decision::from_text) {
        parsed.annotate(line, AnnotationKind::Decision(Box::new(decision)));
    }
    parsed.add_comment(line, if parsed.family == Family::Oware { without_entities(&text) } else { text });
}
