//! Writes a review into its record: values become comments, and better lines become variations.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{alphanumeric1, char, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::{IResult, Parser};

use super::Review;
use super::judgement::Judgement;
use super::print::{loss, value};
use crate::record::{Format, NodeId, ROOT, Record, Tag};

/// The tag and the value that mark a game as reviewed.
const REVIEW_TAG: (&str, &str) = ("Review", "Sowflip");

const IS_BETTER: &str = " is better by ";

impl Review {
    /// A copy of the reviewed record with the review added. The game's own comments and variations are kept.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        record.details.given = self.given;
        self.annotate(&mut record);
        record
    }

    /// Adds the review to a record that contains the reviewed line. Its main line, result and current node do not
    /// change.
    pub fn annotate(&self, record: &mut Record) {
        let has_tag = record.details.tags.iter().any(|tag| tag.for_game(Format::Pgn) == Some(REVIEW_TAG));
        let was_reviewed = has_tag || has_review_comments(record);
        let mut node = ROOT;
        for judged in &self.moves {
            if self.shows_better_line(judged) {
                let better = record.add_variation(node, judged.best.first_move(), &judged.best.moves[1..]);
                add_review_comment(record, better, &value(&judged.best), was_reviewed);
            }
            node = record.add_variation(node, judged.played.first_move(), &[]);
            if judged.was_chosen() {
                add_review_comment(record, node, &self.comment_on(judged), was_reviewed);
            }
        }
        if !has_tag {
            record.details.tags.push(Tag::new(Format::Pgn, REVIEW_TAG.0, REVIEW_TAG.1));
        }
    }

    /// Whether the best line is shown. It is not for a small loss that is only an estimate.
    pub(super) fn shows_better_line(&self, judged: &Judgement) -> bool {
        judged.mark(self.variant()).is_some() || judged.is_exact() && judged.loss() > 0
    }

    fn comment_on(&self, judged: &Judgement) -> String {
        let played = value(&judged.played);
        if judged.is_best() {
            return played;
        }
        let mark = judged.mark(self.variant()).map_or(String::new(), |mark| format!(", a {}", mark.name()));
        let why = judged.why(self.variant()).map_or(String::new(), |why| format!(" that {why}"));
        let best = self.variant().move_name(judged.best.first_move());
        format!("{played}{mark}{why}; {best}{IS_BETTER}{}", loss(judged))
    }
}

/// Whether a line of a comment has exactly the form that [`Review::comment_on`] writes.
fn is_review_comment(line: &str) -> bool {
    let number = || (digit1, opt((char('.'), digit1)));
    let value = alt((tag("win"), tag("loss"), recognize((one_of("+-"), number()))));
    let mark = (tag(", a "), alt((tag("mistake"), tag("blunder"))));
    let why = (tag(" that "), is_not(";"));
    let better = (opt(why), tag("; "), alphanumeric1, tag(IS_BETTER), number());
    let parsed: IResult<&str, _> = all_consuming((value, opt(mark), opt(better))).parse(line);
    parsed.is_ok()
}

/// Whether a record has comments from a review. A bare value could be any program's, so the phrase must occur too.
fn has_review_comments(record: &Record) -> bool {
    let comments = record.tree().preorder(ROOT).filter_map(|node| record.comment(node));
    comments.flat_map(str::lines).any(|line| line.contains(IS_BETTER) && is_review_comment(line))
}

/// Adds a line to a node's comment. If an earlier review has left such a line, it is replaced.
fn add_review_comment(record: &mut Record, node: NodeId, text: &str, was_reviewed: bool) {
    let mut lines: Vec<&str> = record.comment(node).unwrap_or_default().lines().collect();
    match lines.iter().rposition(|line| was_reviewed && is_review_comment(line)) {
        Some(earlier) => lines[earlier] = text,
        None => lines.push(text),
    }
    record.set_comment(node, &lines.join("\n"));
}
