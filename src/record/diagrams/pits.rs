//! A board of Oware or Kalah in two rows of pits, North's above, as we and OpenSpiel print it.

use anyhow::anyhow;

use super::caption::Caption;
use super::{DiagramKind, TextDiagram, is_coordinate_line};
use crate::engine::Variant;
use crate::record::parsing::cursor::Cursor;

/// The numbers on a line, if it has exactly `N` of them and no other word except a side's name.
fn counts<const N: usize>(line: &str) -> Option<[u8; N]> {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !["", "north", "south"].contains(word));
    words.map(|word| word.parse::<u8>().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn read(cursor: &mut Cursor, mut caption: Caption) -> Option<TextDiagram> {
    let north = counts::<6>(cursor.peek_at(0)?)?;
    let stores = counts::<2>(cursor.peek_at(1)?);
    let mut lines = 2 + usize::from(stores.is_some());
    let south = counts::<6>(cursor.peek_at(lines - 1)?)?;
    let has_letters = cursor.peek_at(lines).is_some_and(is_coordinate_line);
    lines += usize::from(has_letters);
    let moves = caption.read_below(cursor, &mut lines).unwrap_or_default();
    let scores = match (stores, caption.scores) {
        (Some([north, south]), _) | (None, [Some(south), Some(north)]) => Some([south, north]),
        _ => None,
    };
    // The board of a finished game needs no mover.
    let mover = caption.mover.map(|side| ["S", "N"][side.index()]).or(caption.is_over.then_some("S"));
    let Some((scores, mover)) = scores.zip(mover) else {
        let text = Err(anyhow!("the board needs its score and mover, as in 'south 5, north 2; north to move'"));
        return (has_letters || stores.is_some()).then_some(TextDiagram {
            lines,
            text,
            kind: DiagramKind::Board(None),
        });
    };
    let seeds = || south.into_iter().chain(north.into_iter().rev()).chain(scores);
    let text = seeds().map(|count| format!("{count}-")).chain([mover.to_owned(), moves]).collect();
    // Only Kalah has stores. The total of its seeds tells how many each of the twelve pits began with.
    let kalah = |_| Variant::named(&format!("kalah:seeds={}", seeds().map(usize::from).sum::<usize>() / 12)).ok();
    Some(TextDiagram { lines, text: Ok(text), kind: DiagramKind::Board(stores.and_then(kalah)) })
}
