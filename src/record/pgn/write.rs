//! Writing PGN and OGN.

use std::fmt::Write;

use anyhow::Result;

use super::OPENING_COMMENT;
use crate::engine::Variant;
use crate::game::{Move, Side};
use crate::record::moves::Family;
use crate::record::{NOBODY, Record, fen};
use crate::support::text::on_one_line;

const LINE_WIDTH: usize = 79;

pub fn write(record: &Record, family: Family, out: &mut String) -> Result<()> {
    let (details, variant, result) = (&record.details, record.game.variant(), result(record));
    let mut tag = |name: &str, value: &str| writeln!(out, "[{name} \"{}\"]", escaped(value));
    match variant.name {
        _ if variant == Variant::standard() => {}
        "abapa" => tag("Variant", "Oware Abapa")?,
        "oware" => tag("Variant", "Oware")?,
        name => tag("Variant", name)?,
    }
    for (name, value) in [("Event", &details.event), ("Site", &details.site), ("Date", &details.date), ("Round", &None)]
    {
        tag(name, value.as_deref().unwrap_or(NOBODY))?;
    }
    for (name, player) in [["Black", "White"], ["South", "North"]][family as usize].iter().zip(&details.players) {
        tag(name, player)?;
    }
    tag("Result", &result)?;
    if let Some(start) = record.special_start() {
        tag("FEN", &variant.board_size.map_or(start.clone(), |size| fen::from_position(&start, size)))?;
    }
    details.forfeit.iter().try_for_each(|forfeit| tag("Termination", &forfeit.reason))?;
    record
        .comment(0)
        .filter(|_| family == Family::Oware)
        .into_iter()
        .try_for_each(|text| tag(OPENING_COMMENT, text))?;
    out.push('\n');

    let mut lines = Wrapped { line_start: out.len(), out };
    write_moves(record, family, &mut lines)?;
    lines.add(&result);
    out.push_str("\n\n");
    Ok(())
}

fn write_moves(record: &Record, family: Family, lines: &mut Wrapped) -> Result<()> {
    let (mut game, mut word) = (record.beginning(), String::new());
    let skipped = game.mover().index();
    record.comment(0).filter(|_| family == Family::Othello).into_iter().for_each(|text| lines.add_comment(text));
    for (index, turn) in record.game.turns().iter().enumerate() {
        word.clear();
        if turn.side == Side::First || index == 0 {
            write!(word, "{}{} ", (index + skipped) / 2 + 1, [".", "..."][turn.side.index()])?;
        }
        word += &if turn.mv == Move::PASS { "--".to_owned() } else { game.variant().move_name(turn.mv) };
        if family == Family::Oware {
            let before = game.score()[turn.side.index()];
            game.push(turn.mv);
            let captured = game.score()[turn.side.index()] - before;
            (captured > 0).then(|| write!(word, "+{captured}")).transpose()?;
        }
        lines.add(&word);
        record.comment(index + 1).into_iter().for_each(|text| lines.add_comment(text));
    }
    Ok(())
}

/// As in the WTHOR base, empty squares go to the winner.
fn result(record: &Record) -> String {
    let (game, [first, second]) = (&record.game, record.game.score());
    match (game.outcome(), &record.details.forfeit) {
        (Some(outcome), _) if game.variant().board_size.is_some() => {
            let top = u32::from(game.variant().top_score);
            let scores = [(top + outcome.margin) / 2, (top - outcome.margin) / 2];
            let [first, second] = outcome.winner.unwrap_or(Side::First).orient(scores);
            format!("{first}-{second}")
        }
        (Some(_), _) => format!("{first}-{second}"),
        (None, Some(forfeit)) => ["1-0", "0-1"][forfeit.winner.index()].to_owned(),
        (None, None) if record.is_adjudicated_draw() => "1/2-1/2".to_owned(),
        (None, None) => "*".to_owned(),
    }
}

/// Aualé ends a value at any quote before a bracket, escaped or not, so such a bracket is escaped too.
fn escaped(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    for letter in on_one_line(value).chars() {
        if matches!(letter, '\\' | '"') || letter == ']' && text.trim_end().ends_with('"') {
            text.push('\\');
        }
        text.push(letter);
    }
    text
}

struct Wrapped<'a> {
    out: &'a mut String,
    line_start: usize,
}

impl Wrapped<'_> {
    fn add(&mut self, word: &str) {
        match self.out.len() - self.line_start {
            0 => {}
            used if used + 1 + word.len() <= LINE_WIDTH => self.out.push(' '),
            _ => {
                self.out.push('\n');
                self.line_start = self.out.len();
            }
        }
        self.out.push_str(word);
    }

    /// Never broken, so that no part of it can begin a line and be taken for a tag. A brace has no escape.
    fn add_comment(&mut self, text: &str) {
        self.add(&format!("{{ {} }}", on_one_line(text).replace('{', "(").replace('}', ")")));
    }
}
