//! The players, the event and the result, from labelled lines such as `Black: Ines` or from a table's columns.

use super::cursor::Cursor;
use super::parsed_game::ParsedGame;
use crate::record::model::{UNKNOWN_NAME, if_known};
use crate::record::notation::moves::begins_with_squares;
use crate::record::notation::result_text::StatedResult;
use crate::rules::Side;

/// At most this many lines below a game are searched for labels.
const MAX_LINES: usize = 32;

/// For each field, the labels that it may have, the likeliest first. The first two fields are the players.
pub const FIELD_LABELS: [&[&str]; 8] = [
    &["black", "south", "blackplayer", "playerblack", "blackname", "p1", "player1"],
    &["white", "north", "whiteplayer", "playerwhite", "whitename", "p2", "player2"],
    &["event", "tournament"],
    &["site"],
    &["date", "year"],
    &["winner"],
    &["result", "score"],
    &["reason", "termination"],
];

/// The values of the fields, in the order of [`FIELD_LABELS`].
#[derive(Clone, Default, PartialEq)]
pub struct LabelledFields(pub [Option<String>; FIELD_LABELS.len()]);

/// A label or a column's name in lower case, without punctuation.
pub fn normalize_label(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The index of the field that a labelled line gives, and its value.
fn parse_line(line: &str) -> Option<(usize, String)> {
    let (label, value) = line.split_once(':')?;
    let (label, value) = (normalize_label(label), value.trim());
    let field = FIELD_LABELS.iter().position(|labels| labels.contains(&label.as_str()))?;
    // `Black: 34` gives a number of discs, not a name.
    let is_player = field < 2;
    let is_count = is_player && value.split(' ').next().is_some_and(|first| first.parse::<u8>().is_ok());
    let has_second_label = value.contains(": ");
    (!is_count && !has_second_label).then(|| (field, value.to_owned()))
}

impl LabelledFields {
    /// Sets a field if the line has a known label.
    pub fn read_line(&mut self, line: &str) {
        if let Some((field, value)) = parse_line(line) {
            self.0[field] = Some(value);
        }
    }

    /// Takes the labelled lines below a game, up to one that must belong to the next game. True if a field was set.
    pub fn take_below(
        &mut self,
        cursor: &mut Cursor,
        mut follows_blank: bool,
        has_game: impl Fn(&str) -> bool,
    ) -> bool {
        // Most games are followed by the next one.
        if cursor.peek_if_ready(0).is_none_or(begins_with_squares) {
            return false;
        }
        let mut lines = 0;
        while lines < MAX_LINES && cursor.peek_if_ready(lines).is_some_and(|line| line.trim().is_empty()) {
            lines += 1;
            follows_blank = true;
        }
        let mut fields = self.clone();
        while let Some(line) = cursor.peek_if_ready(lines)
            && lines < MAX_LINES
            && line.contains(':')
        {
            let is_repeated = parse_line(line).is_some_and(|(field, _)| fields.0[field].is_some());
            // A comment may quote some moves without being the next game.
            let is_comment = ["note", "memo", "comment"].iter().any(|label| line.to_lowercase().starts_with(label));
            if is_repeated || (!is_comment && has_game(line)) {
                break;
            }
            fields.read_line(line);
            lines += 1;
        }
        if fields == *self {
            return false;
        }
        // After an empty line, labels belong to this game only if it has none yet and no game follows them.
        let had_labels = *self != Self::default();
        if follows_blank && (had_labels || cursor.peek_if_ready(lines).is_some_and(has_game)) {
            return false;
        }
        (0..lines).for_each(|_| cursor.take_line());
        *self = fields;
        true
    }

    pub fn add_to(&self, parsed: &mut ParsedGame) {
        if self.0.iter().all(Option::is_none) {
            return;
        }
        let [first, second, event, site, date, winner, result, reason] =
            self.0.clone().map(|value| value.and_then(if_known));
        let details = &mut parsed.details;
        details.players = [first, second].map(|name| name.unwrap_or_else(|| UNKNOWN_NAME.to_owned()));
        (details.event, details.site, details.date) = (event, site, date);
        let stated = [winner, result].iter().flatten().find_map(|text| parse_result(text, &details.players));
        parsed.result = stated.or(parsed.result).map(|result| result.explained_by(&reason.unwrap_or_default()));
    }
}

/// Reads the name of the winning player or side, or a score.
fn parse_result(text: &str, players: &[String; 2]) -> Option<StatedResult> {
    let side_names: [&[&str]; 2] = [&["black", "south", "b", "1"], &["white", "north", "w", "-1", "2"]];
    let lower_case = text.to_lowercase();
    let is_named =
        |side: &Side| players[side.index()] == text || side_names[side.index()].contains(&lower_case.as_str());
    match Side::BOTH.into_iter().find(is_named) {
        Some(winner) => Some(StatedResult::won_by(Some(winner))),
        // In SGF this is a draw, but in a table it could mean anything.
        None if text == "0" => None,
        None => StatedResult::of_sgf(text),
    }
}
