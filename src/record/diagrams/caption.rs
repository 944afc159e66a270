//! What the words around a drawn board say about it: the variant, the score and the mover.

use nom::Offset;

use super::rows::board_follows;
use super::{is_decoration, with_plain_spaces};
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
    /// Adds what a line says. False if it says nothing about a board.
    pub fn read_line(&mut self, line: &str) -> bool {
        let line = &with_plain_spaces(line);
        // OpenSpiel numbers the players from 0.
        let with_side_names = line
            .replace("Player 0", "south")
            .replace("Player 1", "north")
            .replace("player: 0", "turn south")
            .replace("player: 1", "turn north")
            .replace("score =", "");
        let words = words::split(&with_side_names);
        let has_word = |names: &[&str]| words.iter().any(|word| word.is_among(names));

        let side_and_score = |pair: &[Word]| Some((parse_side(&pair[0])?, pair[1].text.parse::<u8>().ok()?));
        let scores: Vec<(Side, u8)> = words.windows(2).filter_map(side_and_score).collect();
        for &(side, score) in &scores {
            self.scores[side.index()] = Some(score);
        }
        // The output of our own `board` command begins like `= kalah:seeds=6: south 0, north 0`.
        if scores.len() == 2
            && let Some((heading, _)) = line.split_once(": ")
            && let Some(Ok(variant)) = heading.split(' ').next_back().map(Variant::named)
        {
            self.variant = Some(variant);
        }
        // OpenSpiel marks the mover's score with `[PLAYING]`.
        let marked_side = scores.first().filter(|_| has_word(&["playing"])).map(|&(side, _)| side);
        let mover = mover_by_phrase(&words).map(|(mover, _)| mover).or(marked_side);
        self.mover = mover.or(self.mover);
        let is_over = has_word(&["over", "finished", "terminal"]);
        self.is_over |= is_over;
        !scores.is_empty() || mover.is_some() || is_over
    }

    /// Reads the caption in up to four lines below a board, and adds those that belong to the board to `lines`.
    /// Returns the text after the mover's name, which may have moves.
    pub fn read_below(&mut self, cursor: &mut Cursor, lines: &mut usize) -> Option<String> {
        let had_caption_above = self.mover.is_some() || self.is_over;
        for index in *lines..*lines + 4 {
            let line = cursor.peek_at(index)?.to_owned();
            let mut own_caption = Self::default();
            let is_caption = own_caption.read_line(&line);
            let mover = mover_and_rest(&line);
            if !is_caption && mover.is_none() {
                if is_decoration(&line) {
                    continue;
                }
                break;
            }
            // In a file whose captions stand above the boards, this one may belong to the next board.
            if is_caption && had_caption_above && (line.contains("[FINISHED]") || board_follows(cursor, index)) {
                break;
            }
            self.read_line(&line);
            *lines = index + 1;
            if let Some((side, rest)) = mover {
                self.mover = Some(side);
                return Some(rest.to_owned());
            }
            if own_caption.mover.is_some() || own_caption.is_over {
                break;
            }
        }
        None
    }
}

pub fn parse_side(word: &Word) -> Option<Side> {
    let names = [&["x", "b", "black", "south", "●", "⚫", "*"][..], &["o", "w", "white", "north", "○", "◯", "⚪"]];
    Side::BOTH.into_iter().find(|side| word.is_among(names[side.index()]))
}

/// The side in a phrase such as `Black to move`, `White's turn` or `Turn: X`, and the index of the word after it.
pub fn mover_by_phrase(words: &[Word]) -> Option<(Side, usize)> {
    (0..words.len()).find_map(|index| {
        let is = |offset: usize, names: &[&str]| words.get(index + offset).is_some_and(|word| word.is_among(names));
        match parse_side(&words[index]) {
            Some(side) if is(1, &["to", "s"]) && is(2, &["move", "play", "turn"]) => Some((side, index + 3)),
            Some(side) if is(1, &["turn", "next"]) => Some((side, index + 2)),
            None if is(0, &["move", "play", "turn", "next", "mover"]) => {
                words.get(index + 1).filter(|word| word.before != " (").and_then(parse_side).zip(Some(index + 2))
            }
            _ => None,
        }
    })
}

/// The mover that is named at the start of `words`, and the number of words that name it.
pub fn leading_mover(words: &[Word]) -> Option<(Side, usize)> {
    let phrase = mover_by_phrase(&words[..words.len().min(4)]);
    let Some(side) = words.first().and_then(parse_side) else { return phrase };
    phrase.filter(|&(named, end)| named == side && end <= 3).or(Some((side, 1)))
}

/// The mover that is named at the start of a text, and the rest of the text.
pub fn mover_and_rest(text: &str) -> Option<(Side, &str)> {
    let words = words::split(text);
    // `Black 5` is a count of discs.
    if words.get(1).is_some_and(Word::is_number) {
        return None;
    }
    let (mover, word_count) = leading_mover(&words)?;
    let last_word = words[word_count - 1].text;
    Some((mover, &text[text.offset(last_word) + last_word.len()..]))
}
