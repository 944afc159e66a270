//! What a format leaves out of a record.

use crate::record::model::{EMPTY_NODE, Format, RESIGN, ROOT, Record, STATED, TIME, Tag, Tree, UNKNOWN_NAME, is_glyph};
use crate::record::notation::date;
use crate::support::text::quote;

/// At most this many of the tags that are left out are named.
const MAX_TAGS_NAMED: usize = 12;

/// Which kinds of notes occur anywhere in a tree.
#[derive(Default)]
struct NotesSummary<'a> {
    has_comments: bool,
    has_brace_in_comment: bool,
    has_times: bool,
    has_values: bool,
    has_depths_or_nodes: bool,
    tags: Vec<&'a Tag>,
}

impl<'a> NotesSummary<'a> {
    fn of(tree: &'a Tree) -> Self {
        let mut summary = Self::default();
        if !tree.has_notes() {
            return summary;
        }
        for notes in tree.preorder(ROOT).map(|node| tree.notes(node)) {
            let stats = &notes.stats;
            summary.has_comments |= notes.comment.is_some();
            summary.has_brace_in_comment |= notes.comment.as_ref().is_some_and(|text| text.contains('}'));
            summary.has_times |= stats.seconds.is_some();
            summary.has_values |= stats.value.is_some();
            summary.has_depths_or_nodes |= stats.depth.is_some() || stats.nodes.is_some();
            summary.tags.extend(&notes.tags);
        }
        summary
    }
}

impl Format {
    /// In words, the parts of a record that this format cannot hold.
    pub(crate) fn left_out(self, record: &Record) -> Vec<String> {
        if self == Self::Jsonl {
            return Vec::new();
        }
        let notes = NotesSummary::of(record.tree());
        let parts = self.parts_left_out(record, &notes).into_iter().filter(|&(_, is_lost)| is_lost);
        let mut left_out: Vec<String> = parts.map(|(part, _)| part.to_owned()).collect();

        let game_tags =
            record.details.tags.iter().filter(|tag| tag.for_game(self).is_none() && !is_redundant(tag, record));
        let move_tags = notes.tags.into_iter().filter(|tag| tag.for_move(self).is_none());
        let mut names: Vec<&str> = Vec::new();
        for Tag { name, .. } in game_tags.chain(move_tags) {
            if name == EMPTY_NODE || names.contains(&name.as_str()) {
                continue;
            }
            if names.len() == MAX_TAGS_NAMED {
                left_out.push("further tags".to_owned());
                break;
            }
            names.push(name);
            left_out.push(format!("the {} {}", if is_glyph(name) { "sign" } else { "tag" }, quote(name)));
        }
        left_out
    }

    /// The name of each part of a record other than its tags, and whether this format loses that part.
    fn parts_left_out(self, record: &Record, notes: &NotesSummary) -> [(&'static str, bool); 14] {
        let (details, decision) = (&record.details, record.decision());
        let is_transcript = self == Self::Transcript;
        let is_single_line = !self.holds_variations();
        let has_unusual_reason = decision.is_some_and(|decision| {
            let is_usual_loss = [RESIGN, TIME].contains(&decision.reason.as_str()) && decision.winner.is_some();
            (!is_usual_loss && decision.reason != STATED) || decision.fault.is_some()
        });
        let is_date_truncated = || details.date.as_deref().is_some_and(|text| date::is_truncated(text, self));
        [
            ("variations", is_single_line && record.has_variations()),
            ("comments", is_single_line && notes.has_comments),
            ("braces in comments", self.tag_format() == Self::Pgn && notes.has_brace_in_comment),
            ("move times", is_transcript && notes.has_times),
            ("the result", is_transcript && decision.is_some()),
            ("the reason for the result", !is_transcript && has_unusual_reason),
            ("the number of given moves", is_single_line && details.given > 0),
            ("names", is_transcript && details.players.iter().any(|name| name != UNKNOWN_NAME)),
            ("the event", is_single_line && details.event.is_some()),
            ("the stage", details.stage.is_some()),
            ("the site", is_transcript && details.site.is_some()),
            ("the date", is_transcript && details.date.is_some()),
            ("a part of the date", !is_transcript && is_date_truncated()),
            ("engines' figures", notes.has_depths_or_nodes || (notes.has_values && self != Self::Ggf)),
        ]
    }
}

/// Whether a game tag only repeats what every format says in its own way, so that dropping it loses nothing.
fn is_redundant(tag: &Tag, record: &Record) -> bool {
    if tag.is(Format::Pgn, "Termination") {
        return record.decision().is_some_and(|decision| decision.reason != STATED);
    }
    if tag.is_about_the_result() {
        // Only this tag has the score of a game that was not played out.
        let has_score = tag.value.contains(|c: char| c.is_ascii_digit());
        return record.decision().is_none() || !has_score;
    }
    let redundant = [(Format::Pgn, "Variant"), (Format::Pgn, "FEN"), (Format::Pgn, "SetUp"), (Format::Sgf, "AP")];
    redundant.into_iter().any(|(format, name)| tag.is(format, name))
}
