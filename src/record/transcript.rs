//! Transcripts: a game on each line, its moves spaced or run together, perhaps among other columns.

use anyhow::{Result, ensure};
use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::iterator;
use nom::{IResult, Parser};

use super::Record;
use super::draft::Draft;
use super::moves::{Family, PASS, is_needed};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    /// More than a space stands before it.
    pub begins_column: bool,
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'')
}

fn word(input: &str) -> IResult<&str, Word<'_>> {
    let word = |(gap, text): (&str, _)| Word { text, begins_column: gap != " " && gap != "\u{a0}" };
    (take_while(is_gap), take_till1(is_gap)).map(word).parse(input)
}

/// The words of a line, up to a comment. A column such as `#N/A`, `50%` or `Game #12` begins none.
pub fn words(line: &str) -> Vec<Word<'_>> {
    let begins_comment = |&(index, _): &(usize, &str)| {
        let (before, after) = (&line[..index], &line[index + 1..]);
        let is_number = after.starts_with(|c: char| c.is_ascii_digit());
        before.trim_end().is_empty() || before.ends_with(' ') && !is_number || after.starts_with(' ')
    };
    let end = line.match_indices(['#', '%']).find(begins_comment).map_or(line.len(), |(index, _)| index);
    iterator(&line[..end], word).collect()
}

/// The game on a line; `None` if it has only other words, as a title has.
pub fn parse<'a>(words: &[Word<'a>]) -> Option<Draft<'a>> {
    Family::BOTH.into_iter().find_map(|family| likeliest_column(family, words))
}

/// A single word may be a name or an ID that happens to look like moves, so a longer one prevails.
fn likeliest_column<'a>(family: Family, words: &[Word<'a>]) -> Option<Draft<'a>> {
    let is_label = |word: &Word| word.text.ends_with([':', ')']) || word.text.bytes().all(|b| b.is_ascii_digit());
    let (mut best, mut index) = (None::<((usize, bool), Draft)>, 0);
    while index < words.len() {
        let (mut draft, column) = (Draft::new(family), &words[index..]);
        let may_begin = index == 0 || column[0].begins_column || is_label(&words[index - 1]);
        let taken = if may_begin { read_moves(column, &mut draft) } else { 0 };
        // A square that only 10×10 has is as likely a part of an ID.
        let is_rare = |name: &str| name.starts_with(['i', 'j', 'I', 'J']) || name.ends_with(['9', '0']);
        let usual = draft.moves.iter().filter(|written| !is_rare(written.name)).count();
        let meant = usual.max(draft.garbled.map_or(0, |_| family.typical_pairs(column[taken].text)));
        let merit = (meant, draft.garbled.is_none() && usual == draft.moves.len());
        let is_one_word = taken + usize::from(draft.garbled.is_some()) <= 1;
        if is_game(&draft, column, taken, words.len()) && best.as_ref().is_none_or(|best| merit > best.0) {
            best = Some((merit, draft));
            if !is_one_word {
                break;
            }
        }
        index += taken.max(1);
    }
    best.map(|(_, draft)| draft)
}

/// Reads moves up to a word that is none, and gives the number of words before that.
pub fn read_moves<'a>(words: &[Word<'a>], draft: &mut Draft<'a>) -> usize {
    let family = draft.family;
    for (index, word) in words.iter().enumerate() {
        let before = draft.moves.len();
        let Some(garbled) = family.read_word(word.text, &mut draft.moves) else { continue };
        if family.resembles(word.text) {
            draft.garbled = Some(garbled);
        } else {
            draft.moves.truncate(before);
            draft.garbled = (before > 0 && is_slip(family, &words[index - 1..])).then_some(word.text);
        }
        return index;
    }
    words.len()
}

/// Whether the second of `words`, which follows moves, is a mistyped move rather than a name or a score.
fn is_slip(family: Family, words: &[Word]) -> bool {
    let (last, word) = (words[0], words[1]);
    let (has_letter, has_digit) =
        (word.text.contains(char::is_alphabetic), word.text.contains(|c: char| c.is_ascii_digit()));
    // A new column says nothing where the moves have columns of about that width.
    let (width, usual) = (word.text.len(), last.text.len());
    let is_in_line = !word.begins_column || usual <= 2 && (usual..=3).contains(&width);
    let moves_go_on = words.get(2).is_some_and(|next| {
        let mut moves = Vec::new();
        family.read_word(next.text, &mut moves).is_none() && moves.iter().any(|written| written.name != PASS)
    });
    moves_go_on && (is_in_line || width.abs_diff(usual) <= 1) || is_in_line && has_letter && (has_digit || width <= 2)
}

/// Titles can begin like moves: `F5 openings`, `A list`, `Bad games`.
fn is_game(draft: &Draft, words: &[Word], taken: usize, words_on_line: usize) -> bool {
    let Some(first) = draft.moves.first() else { return draft.garbled.is_some() };
    if first.name == PASS || taken == words_on_line {
        return first.name != PASS;
    }
    let is_upper = |name: &str| name.starts_with(|c: char| c.is_ascii_uppercase());
    match (draft.family, &draft.moves[..]) {
        (Family::Othello, [_]) => draft.garbled.is_some() || words.get(taken).is_none_or(|next| next.begins_column),
        (Family::Othello, _) => true,
        (Family::Oware, moves) => {
            let takes_turns = moves.windows(2).all(|pair| is_upper(pair[0].name) != is_upper(pair[1].name));
            moves.len() > 8 || moves.len() > 1 && (takes_turns || taken > 1)
        }
    }
}

pub fn write(record: &Record, out: &mut String) -> Result<()> {
    let game = &record.game;
    ensure!(record.special_start().is_none(), "a transcript cannot hold a game from a special start");
    ensure!(!game.turns().is_empty(), "a transcript cannot hold a game without moves");
    let needed = game.turns().iter().enumerate().filter(|&(index, _)| is_needed(game, index));
    out.extend(needed.map(|(_, turn)| game.variant().move_name(turn.mv)));
    out.push('\n');
    Ok(())
}
