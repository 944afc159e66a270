//! What a format leaves out of a record.

use crate::record::model::{EMPTY_NODE, Format, NOBODY, Notes, RESIGN, ROOT, Record, STATED, TIME, Tag, is_sign};
use crate::record::notation::date;
use crate::support::text::quote;

/// So many of the tags that are left out are named.
const MOST_TAGS_NAMED: usize = 12;

impl Format {
    /// The parts of a record that this format cannot hold, in words.
    pub(crate) fn left_out(self, record: &Record) -> Vec<String> {
        if self == Self::Jsonl {
            return Vec::new();
        }
        let tree = record.tree();
        let notes: Vec<&Notes> = tree.preorder(ROOT).map(|node| tree.notes(node)).collect();
        let parts = self.parts_left_out(record, &notes).into_iter().filter(|&(_, is_lost)| is_lost);
        let mut left_out: Vec<String> = parts.map(|(part, _)| part.to_owned()).collect();

        let of_game = record.details.tags.iter().filter(|tag| tag.for_game(self).is_none() && is_news(tag, record));
        let of_moves = notes.iter().flat_map(|notes| &notes.tags).filter(|tag| tag.for_move(self).is_none());
        let mut names: Vec<&str> = Vec::new();
        for tag in of_game.chain(of_moves).filter(|tag| tag.name != EMPTY_NODE) {
            if names.len() <= MOST_TAGS_NAMED && !names.contains(&tag.name.as_str()) {
                names.push(&tag.name);
            }
        }
        let named = names.iter().take(MOST_TAGS_NAMED);
        left_out
            .extend(named.map(|name| format!("the {} {}", if is_sign(name) { "sign" } else { "tag" }, quote(name))));
        left_out.extend((names.len() > MOST_TAGS_NAMED).then(|| "further tags".to_owned()));
        left_out
    }

    fn parts_left_out(self, record: &Record, notes: &[&Notes]) -> [(&'static str, bool); 14] {
        let (details, decision) = (&record.details, record.decision());
        let (is_bare, is_plain) = (self == Self::Transcript, !self.holds_variations());
        let comments = || notes.iter().filter_map(|notes| notes.comment.as_deref());
        let thoughts = || notes.iter().map(|notes| &notes.thought);
        let has_unusual_reason = decision.is_some_and(|decision| {
            let is_usual = [RESIGN, TIME].contains(&decision.reason.as_str()) && decision.winner.is_some();
            !is_usual && decision.reason != STATED || decision.fault.is_some()
        });
        let has_figures = thoughts().any(|thought| {
            thought.depth.is_some() || thought.nodes.is_some() || thought.value.is_some() && self != Self::Ggf
        });
        [
            ("variations", is_plain && record.has_variations()),
            ("comments", is_plain && comments().next().is_some()),
            ("braces in comments", self.for_tags() == Self::Pgn && comments().any(|text| text.contains('}'))),
            ("move times", is_bare && thoughts().any(|thought| thought.seconds.is_some())),
            ("the result", is_bare && decision.is_some()),
            ("the reason for the result", !is_bare && has_unusual_reason),
            ("the number of given moves", is_plain && details.given > 0),
            ("names", is_bare && details.players.iter().any(|name| name != NOBODY)),
            ("the event", is_plain && details.event.is_some()),
            ("the stage", details.stage.is_some()),
            ("the site", is_bare && details.site.is_some()),
            ("the date", is_bare && details.date.is_some()),
            ("a part of the date", !is_bare && details.date.as_deref().is_some_and(|text| date::is_cut(text, self))),
            ("engines' figures", has_figures),
        ]
    }
}

/// Whether a game's tag says more than every format says in its own way.
fn is_news(tag: &Tag, record: &Record) -> bool {
    if tag.is(Format::Pgn, "Termination") {
        return record.decision().is_none_or(|decision| decision.reason == STATED);
    }
    if tag.is_about_the_result() {
        // The score of a game that was not played out.
        return record.decision().is_some() && tag.value.contains(|c: char| c.is_ascii_digit());
    }
    let repeats = [(Format::Pgn, "Variant"), (Format::Pgn, "FEN"), (Format::Pgn, "SetUp"), (Format::Sgf, "AP")];
    !repeats.into_iter().any(|(format, name)| tag.is(format, name))
}
