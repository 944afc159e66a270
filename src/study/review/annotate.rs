//! A review written into its game: values as comments, and better lines as variations.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{alphanumeric1, char, digit1, one_of};
use nom::combinator::{all_consuming, opt, recognize};
use nom::{IResult, Parser};

use super::Review;
use super::judgement::Judgement;
use super::print::{loss, value};
use crate::record::{Format, NodeId, ROOT, Record, Tag};

/// The tag and the value that mark a game as reviewed.
const MARK: (&str, &str) = ("Review", "Sowflip");

const IS_BETTER: &str = " is better by ";

impl Review {
    /// The game's own comments and variations stay.
    pub fn annotated(&self) -> Record {
        let mut record = self.record.clone();
        record.details.given = self.given;
        self.annotate(&mut record);
        record
    }

    /// Into a record that has the reviewed line. Its main line, its result and its board stay as they are.
    pub fn annotate(&self, record: &mut Record) {
        let is_marked = record.details.tags.iter().any(|tag| tag.for_game(Format::Pgn) == Some(MARK));
        let was_reviewed = is_marked || has_verdicts(record);
        let mut node = ROOT;
        for judged in &self.moves {
            if self.shows_better_line(judged) {
                let better = record.add_variation(node, judged.best.first_move(), &judged.best.moves[1..]);
                comment(record, better, &value(&judged.best), was_reviewed);
            }
            node = record.add_variation(node, judged.played.first_move(), &[]);
            if judged.was_chosen() {
                comment(record, node, &self.verdict(judged), was_reviewed);
            }
        }
        if !is_marked {
            record.details.tags.push(Tag::new(Format::Pgn, MARK.0, MARK.1));
        }
    }

    /// A small loss that is only a guess does not deserve one.
    pub(super) fn shows_better_line(&self, judged: &Judgement) -> bool {
        judged.mark(self.variant()).is_some() || judged.is_exact() && judged.loss() > 0
    }

    fn verdict(&self, judged: &Judgement) -> String {
        let played = value(&judged.played);
        if judged.is_best() {
            return played;
        }
        let mark = judged.mark(self.variant()).map_or(String::new(), |mark| format!(", a {}", mark.name()));
        let best = self.variant().move_name(judged.best.first_move());
        format!("{played}{mark}; {best}{IS_BETTER}{}", loss(judged))
    }
}

/// Whether a line of a comment is all in the words of [`Review::verdict`].
fn is_verdict(line: &str) -> bool {
    let number = || (digit1, opt((char('.'), digit1)));
    let value = alt((tag("win"), tag("loss"), recognize((one_of("+-"), number()))));
    let mark = (tag(", a "), alt((tag("mistake"), tag("blunder"))));
    let better = (tag("; "), alphanumeric1, tag(IS_BETTER), number());
    let verdict: IResult<&str, _> = all_consuming((value, opt(mark), opt(better))).parse(line);
    verdict.is_ok()
}

/// A bare value could be any program's, but only a review names the better move in these words.
fn has_verdicts(record: &Record) -> bool {
    let comments = record.tree().preorder(ROOT).filter_map(|node| record.comment(node));
    comments.flat_map(str::lines).any(|line| line.contains(IS_BETTER) && is_verdict(line))
}

/// A review's words are a line of their own in the comment, which takes the place of an earlier review's.
fn comment(record: &mut Record, node: NodeId, verdict: &str, was_reviewed: bool) {
    let mut lines: Vec<&str> = record.comment(node).unwrap_or_default().lines().collect();
    match lines.iter().rposition(|line| was_reviewed && is_verdict(line)) {
        Some(earlier) => lines[earlier] = verdict,
        None => lines.push(verdict),
    }
    record.set_comment(node, &lines.join("\n"));
}
