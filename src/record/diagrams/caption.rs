//! What the words around a drawn board say about it: the variant, the score and the mover.

use nom::Offset;

use super::{board, is_ornament, with_plain_spaces};
use crate::engine::Variant;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::words::{self, Word};
use crate::rules::Side;

#[derive(Clone, Copy, Default)]
pub struct Caption {
    pub variant: Option<&'static Variant>,
    pub scores: [Option<u8>; 2],
    pub mover: Option<Side>,
    pub is_over: bool,
}

impl Caption {
    /// Adds what a line says; false if that is nothing.
    pub fn learn(&mut self, line: &str) -> bool {
        let line = &with_plain_spaces(line);
        // OpenSpiel numbers the players from 0.
        let named = line.replace("Player 0", "south").replace("Player 1", "north");
        let named = named.replace("player: 0", "turn south").replace("player: 1", "turn north").replace("score =", "");
        let words = words::of(&named);
        let has = |names: &[&str]| words.iter().any(|word| word.is_among(names));
        let scores: Vec<_> =
            words.windows(2).filter_map(|pair| Some((side(&pair[0])?, pair[1].text.parse::<u8>().ok()?))).collect();
        let playing = scores.first().filter(|_| has(&["playing"])).map(|&(side, _)| side);
        let mover = mover_by_phrase(&words).map(|(mover, _)| mover).or(playing);
        let is_over = has(&["over", "finished", "terminal"]);
        scores.iter().for_each(|&(side, score)| self.scores[side.index()] = Some(score));
        // Our own `board` begins `= kalah:seeds=6: south 0, north 0`.
        let name = line.split_once(": ").and_then(|(name, _)| name.split(' ').next_back());
        self.variant = name.filter(|_| scores.len() == 2).and_then(|name| Variant::named(name).ok()).or(self.variant);
        (self.mover, self.is_over) = (mover.or(self.mover), is_over || self.is_over);
        !scores.is_empty() || mover.is_some() || is_over
    }

    /// Learns from the lines below a board, and adds them to its `lines`. Gives the moves after the mover, if any.
    pub fn read_below(&mut self, cursor: &mut Cursor, lines: &mut usize) -> Option<String> {
        let is_told_above = self.mover.is_some() || self.is_over;
        for index in *lines..*lines + 4 {
            let (line, mut below) = (cursor.ahead(index)?.to_owned(), Self::default());
            let (is_caption, mover) = (below.learn(&line), mover_and_rest(&line));
            if !is_caption && mover.is_none() && is_ornament(&line) {
                continue;
            }
            // Where the captions stand above the boards, this one belongs to the next board.
            let heads_board = |cursor| line.contains("[FINISHED]") || board::follows(cursor, index);
            let is_next_boards = is_caption && is_told_above && heads_board(&mut *cursor);
            if is_next_boards || !is_caption && mover.is_none() {
                break;
            }
            self.learn(&line);
            (*lines, self.mover) = (index + 1, mover.map(|(side, _)| side).or(self.mover));
            if mover.is_some() || below.mover.is_some() || below.is_over {
                return mover.map(|(_, rest)| rest.to_owned());
            }
        }
        None
    }
}

pub fn side(word: &Word) -> Option<Side> {
    let names = [&["x", "b", "black", "south", "●", "⚫", "*"][..], &["o", "w", "white", "north", "○", "◯", "⚪"]];
    Side::BOTH.into_iter().find(|side| word.is_among(names[side.index()]))
}

/// The side in `Black to move`, `White's turn` or `Turn: X`, and the number of words up to the end of that.
pub fn mover_by_phrase(words: &[Word]) -> Option<(Side, usize)> {
    (0..words.len()).find_map(|index| {
        let is = |offset: usize, names: &[&str]| words.get(index + offset).is_some_and(|word| word.is_among(names));
        match side(&words[index]) {
            Some(side) if is(1, &["to", "s"]) && is(2, &["move", "play", "turn"]) => Some((side, index + 3)),
            Some(side) if is(1, &["turn", "next"]) => Some((side, index + 2)),
            None if is(0, &["move", "play", "turn", "next", "mover"]) => {
                words.get(index + 1).filter(|word| word.before != " (").and_then(side).zip(Some(index + 2))
            }
            _ => None,
        }
    })
}

/// The side that `words` begin by naming, and how many they take for it.
pub fn leading_mover(words: &[Word]) -> Option<(Side, usize)> {
    let phrase = mover_by_phrase(&words[..words.len().min(4)]);
    let Some(side) = words.first().and_then(side) else { return phrase };
    phrase.filter(|&(named, end)| named == side && end <= 3).or(Some((side, 1)))
}

/// The mover that a text begins with, and what follows it. `Black 5` is a count of discs.
pub fn mover_and_rest(text: &str) -> Option<(Side, &str)> {
    let words = words::of(text);
    let (mover, taken) = leading_mover(&words).filter(|_| !words.get(1).is_some_and(Word::is_number))?;
    Some((mover, &text[text.offset(words[taken - 1].text) + words[taken - 1].text.len()..]))
}
