//! The players, the event and the result, as labelled lines such as `Black: Ines` or a table's columns give them.

use super::cursor::Cursor;
use super::parsed_game::Draft;
use crate::record::model::{NOBODY, if_known};
use crate::record::notation::moves::begins_with_squares;
use crate::record::notation::result_text::Stated;
use crate::rules::Side;

/// So many labelled lines may follow a game.
const MOST_LINES: usize = 32;

/// The names of each fact, the likeliest first.
pub const NAMES: [&[&str]; 8] = [
    &["black", "south", "blackplayer", "playerblack", "blackname", "p1", "player1"],
    &["white", "north", "whiteplayer", "playerwhite", "whitename", "p2", "player2"],
    &["event", "tournament"],
    &["site"],
    &["date", "year"],
    &["winner"],
    &["result", "score"],
    &["reason", "termination"],
];

/// The values, in the order of [`NAMES`].
#[derive(Clone, Default, PartialEq)]
pub struct Facts(pub [Option<String>; NAMES.len()]);

/// A label or a column's name, without its case and punctuation.
pub fn plain(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Which fact a labelled line gives, and its value. `Black: 34` gives a count, and no name.
fn of_line(line: &str) -> Option<(usize, String)> {
    let (label, value) = line.split_once(':').map(|(label, value)| (plain(label), value.trim()))?;
    let fact = NAMES.iter().position(|names| names.contains(&label.as_str()))?;
    let is_count = fact < 2 && value.split(' ').next().is_some_and(|first| first.parse::<u8>().is_ok());
    (!is_count && !value.contains(": ")).then(|| (fact, value.to_owned()))
}

impl Facts {
    /// Learns from a line that has a known label.
    pub fn learn(&mut self, line: &str) {
        if let Some((fact, value)) = of_line(line) {
            self.0[fact] = Some(value);
        }
    }

    /// Takes the labelled lines below a game, up to one that must be about the next. True if it has learnt a fact.
    pub fn take_below(
        &mut self,
        cursor: &mut Cursor,
        mut follows_blank: bool,
        has_game: impl Fn(&str) -> bool,
    ) -> bool {
        // Most games are followed by the next one.
        if cursor.at_hand(0).is_none_or(begins_with_squares) {
            return false;
        }
        let mut lines = 0;
        while lines < MOST_LINES && cursor.at_hand(lines).is_some_and(|line| line.trim().is_empty()) {
            (lines, follows_blank) = (lines + 1, true);
        }
        let mut facts = self.clone();
        while let Some(line) = cursor.at_hand(lines).filter(|line| lines < MOST_LINES && line.contains(':')) {
            let is_repeated = of_line(line).is_some_and(|(fact, _)| facts.0[fact].is_some());
            // A note may quote some moves.
            let is_note = ["note", "memo", "comment"].iter().any(|label| line.to_lowercase().starts_with(label));
            if is_repeated || !is_note && has_game(line) {
                break;
            }
            facts.learn(line);
            lines += 1;
        }
        if facts == *self {
            return false;
        }
        // After an empty line, labels are this game's only if it has none yet and they head no other.
        if follows_blank && (*self != Self::default() || cursor.at_hand(lines).is_some_and(has_game)) {
            return false;
        }
        (0..lines).for_each(|_| cursor.take_line());
        *self = facts;
        true
    }

    pub fn add_to(&self, draft: &mut Draft) {
        if self.0.iter().all(Option::is_none) {
            return;
        }
        let [first, second, event, site, date, winner, result, reason] = self.0.clone().map(|it| it.and_then(if_known));
        let details = &mut draft.details;
        details.players = [first, second].map(|name| name.unwrap_or_else(|| NOBODY.to_owned()));
        (details.event, details.site, details.date) = (event, site, date);
        let stated = [winner, result].iter().flatten().find_map(|text| result_of(text, &details.players));
        draft.result = stated.or(draft.result).map(|result| result.explained_by(&reason.unwrap_or_default()));
    }
}

fn result_of(text: &str, players: &[String; 2]) -> Option<Stated> {
    let names: [&[&str]; 2] = [&["black", "south", "b", "1"], &["white", "north", "w", "-1", "2"]];
    let is_named = |side: &Side| players[side.index()] == text || names[side.index()].contains(&&*text.to_lowercase());
    let named = Side::BOTH.into_iter().find(is_named).map(|side| Stated::won_by(Some(side)));
    named.or_else(|| Stated::of_sgf(text).filter(|_| text != "0"))
}
