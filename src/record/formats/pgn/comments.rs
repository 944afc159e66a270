//! The text of comments in PGN and OGN: the commands within it, and its escapes.

use crate::record::model::Decision;
use crate::record::notation::moves::Family;
use crate::record::notation::time::parse_seconds;
use crate::record::parsing::parsed_game::Draft;
use crate::record::parsing::variations::Note;
use crate::support::text::with_line_ends;

/// Before the time that a move took.
pub const ELAPSED: &str = "[%emt ";

/// A command of our own, before the result of a line that is not the main one.
pub const RESULT: &str = "[%result ";

/// What OGN has no other way to write in some places, as HTML writes it.
const ENTITIES: [(char, &str); 3] = [('\n', "&#10;"), (')', "&#41;"), ('&', "&#38;")];

/// Escapes one `letter`, and whatever would be taken for an escape.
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

/// The lines of a comment, none of which can be taken for anything else.
pub fn indented(text: &str) -> String {
    let safe =
        |(index, line): (usize, &str)| format!("{}{line}", if index > 0 && needs_indent(line) { " " } else { "" });
    with_line_ends(text).split('\n').enumerate().map(safe).collect::<Vec<_>>().join("\n")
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

pub fn read(text: &str, line: usize, draft: &mut Draft) {
    // In a file with times, nearly every comment is a time and nothing else.
    let time = text.strip_prefix(ELAPSED).and_then(|rest| parse_seconds(rest.strip_suffix(']')?));
    let has_moves = !draft.moves_of(line).is_empty();
    if has_moves && time.is_some() {
        return draft.add_thought(line, None, time);
    }
    let mut text = unindented(text);
    if has_moves && let Some(seconds) = take_command(&mut text, ELAPSED, parse_seconds) {
        draft.add_thought(line, None, Some(seconds));
    }
    if let Some(decision) = take_command(&mut text, RESULT, Decision::of_note) {
        draft.annotate(line, Note::Decision(Box::new(decision)));
    }
    draft.add_comment(line, if draft.family == Family::Oware { without_entities(&text) } else { text });
}
