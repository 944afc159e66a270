//! A position on a line: OBF's `CELLS X; G8:+18; H1:+12;`, or `POSITION moves FfBe` in Aalina's suites.

use nom::bytes::complete::take_till1;
use nom::character::complete::{char, i32 as integer};
use nom::combinator::opt;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::draft::Draft;
use super::moves::Family;
use super::transcript::{Word, read_moves};
use crate::engine::Variant;

/// More than any score; a list of scores may end in a dummy beyond it.
const HIGHEST_SCORE: u32 = 100;

fn is_cell(c: char) -> bool {
    matches!(c.to_ascii_uppercase(), 'X' | 'O' | 'B' | 'W' | '*' | '-' | '.')
}

/// The position that a line begins with, and what follows it; `None` if nothing is like one.
pub fn parse<'a>(words: &[Word<'a>]) -> Option<Draft<'a>> {
    let (family, start, rest) = pits(words).or_else(|| cells(words))?;
    let mut draft = Draft { start: Some(start), ..Draft::new(family) };
    match rest {
        [keyword, moves @ ..] if keyword.text.eq_ignore_ascii_case("moves") => {
            let taken = read_moves(moves, &mut draft);
            draft.garbled = draft.garbled.or(moves.first().filter(|_| taken == 0).map(|word| word.text));
            // Aalina plays by the tournament rule, and on past the 25th seed.
            draft.may_overrun = family == Family::Oware;
            draft.usual = Variant::named("abapa").ok().filter(|_| family == Family::Oware);
        }
        [first, ..] if family.resembles(first.text) => _ = read_moves(rest, &mut draft),
        _ => draft.details.published_score = first_score(rest).filter(|score| score.unsigned_abs() <= HIGHEST_SCORE),
    }
    Some(draft)
}

fn pits<'w, 'a>(words: &'w [Word<'a>]) -> Option<(Family, String, &'w [Word<'a>])> {
    let (first, rest) = words.split_first()?;
    let counts = first.text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'-'])).count();
    (counts >= 8 && 4 * counts >= first.text.len()).then(|| (Family::Oware, first.text.to_owned(), rest))
}

/// The cells may be in one word or a word for each row, and the mover may be joined to them.
fn cells<'w, 'a>(words: &'w [Word<'a>]) -> Option<(Family, String, &'w [Word<'a>])> {
    let is_row = |word: &&Word| word.text.len() >= 4 && 4 * word.text.matches(is_cell).count() >= 3 * word.text.len();
    let (rows, rest) = words.split_at(words.iter().take_while(is_row).count());
    let mut start: String = rows.iter().map(|word| word.text).collect();
    let is_underline = start.chars().all(|c| start.starts_with(c));
    let has_mover = rest.first().is_some_and(|word| word.text.len() == 1 && word.text.starts_with(is_cell));
    if start.len() < 12 || is_underline && !has_mover {
        return None;
    }
    let is_joined =
        Family::Othello.variants().any(|variant| variant.board_size.map(|n| n * n + 1) == Some(start.len()));
    let (mover, rest) = match rest.split_first() {
        _ if is_joined && !has_mover => (start.pop()?.to_string(), rest),
        Some((word, rest)) if word.text.eq_ignore_ascii_case("black") => ("X".to_owned(), rest),
        Some((word, rest)) if word.text.eq_ignore_ascii_case("white") => ("O".to_owned(), rest),
        Some((word, rest)) => (word.text.to_owned(), rest),
        None => (String::new(), rest),
    };
    Some((Family::Othello, format!("{start} {mover}"), rest))
}

fn first_score(words: &[Word]) -> Option<i32> {
    fn scored_move(input: &str) -> IResult<&str, Option<i32>> {
        preceded((take_till1(|c| c == ':'), char(':')), opt(integer)).parse(input)
    }
    let (_, score) = scored_move(words.first()?.text).ok()?;
    score.or_else(|| words.get(1)?.text.parse().ok())
}
