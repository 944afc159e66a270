//! Moves as files write them.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{recognize, value};
use nom::{IResult, Offset, Parser};

use crate::engine::{VARIANTS, Variant};
use crate::rules::Side;

pub const PASS: &str = "pass";

/// The names of the squares of the largest board. Each takes three bytes, so that [`square`] can return a slice.
const SQUARES: &str = "\
    a1 b1 c1 d1 e1 f1 g1 h1 i1 j1 a2 b2 c2 d2 e2 f2 g2 h2 i2 j2 a3 b3 c3 d3 e3 f3 g3 h3 i3 j3 \
    a4 b4 c4 d4 e4 f4 g4 h4 i4 j4 a5 b5 c5 d5 e5 f5 g5 h5 i5 j5 a6 b6 c6 d6 e6 f6 g6 h6 i6 j6 \
    a7 b7 c7 d7 e7 f7 g7 h7 i7 j7 a8 b8 c8 d8 e8 f8 g8 h8 i8 j8 a9 b9 c9 d9 e9 f9 g9 h9 i9 j9 \
    a10b10c10d10e10f10g10h10i10j10";

/// The two notations for moves that other programs' formats use: Othello's squares and Oware's pits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Othello,
    Oware,
}

/// A move as a file has it, not yet checked against the rules.
#[derive(Clone, Copy)]
pub struct ParsedMove<'a> {
    pub side: Option<Side>,
    /// The move in our notation, except that its case may be wrong.
    pub name: &'a str,
    /// The game's text from this move on, which locates the move for messages.
    pub at: Option<&'a str>,
}

impl Family {
    pub const BOTH: [Self; 2] = [Self::Othello, Self::Oware];

    pub fn name(self) -> &'static str {
        ["Othello", "Oware"][self as usize]
    }

    /// The family whose moves are written as those of `variant` are.
    pub fn of(variant: &Variant) -> Option<Self> {
        Self::BOTH.into_iter().find(|family| family.variants().any(|member| member.sides == variant.sides))
    }

    /// The variants that a file may be in without saying so. Any other has to be named.
    pub fn variants(self) -> impl Iterator<Item = &'static Variant> {
        VARIANTS.iter().filter(move |variant| variant.game == self.name())
    }

    /// Parses a move. Gives `None` for what may stand between moves: a move number, a capture count or punctuation.
    fn token(self, input: &str) -> IResult<&str, Option<&str>> {
        let number = value(None, (digit1, take_while1(|c| c == '.' || c == '…')));
        let punctuation = value(None, alt((recognize((char('+'), digit1)), recognize(one_of("+-/.!?*_…–—")))));
        let letter = |last: char| satisfy(move |c| ('a'..=last).contains(&c.to_ascii_lowercase()));
        match self {
            Self::Othello => {
                let square =
                    recognize((letter('j'), alt((tag("10"), recognize(satisfy(|c| ('1'..='9').contains(&c)))))));
                let pass = alt((tag_no_case(PASS), tag_no_case("pa"), tag_no_case("ps"), tag("--"), tag("@@")));
                alt((square.map(Some), number, value(Some(PASS), pass), punctuation)).parse(input)
            }
            Self::Oware => alt((recognize(letter('f')).map(Some), number, punctuation)).parse(input),
        }
    }

    /// Appends the moves at the start of `word`. Returns the first part that is not a move, or `None` if all was read.
    pub fn read_word<'a>(self, word: &'a str, moves: &mut Vec<ParsedMove<'a>>) -> Option<&'a str> {
        let mut input = word;
        // Nearly all of a large file is plain squares, which need no parser.
        while let (Self::Othello, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', rest @ ..]) = (self, input.as_bytes())
            && rest.first() != Some(&b'0')
        {
            moves.push(ParsedMove { side: None, name: &input[..2], at: Some(input) });
            input = &input[2..];
        }
        while !input.is_empty() {
            let Ok((rest, name)) = self.token(input) else {
                // Report the whole word if none of it was read, and otherwise as much as one move takes.
                let move_width = if self == Self::Othello { 2 } else { 1 };
                let width = if input.len() == word.len() { word.len() } else { move_width };
                return Some(input.char_indices().nth(width).map_or(input, |(end, _)| &input[..end]));
            };
            moves.extend(name.map(|name| ParsedMove { side: None, name, at: Some(input) }));
            input = rest;
        }
        None
    }

    /// Whether all of `word` can be read as moves, with their numbers and punctuation.
    pub fn can_read(self, word: &str) -> bool {
        self.read_word(word, &mut Vec::new()).is_none()
    }

    /// Counts the pairs of characters in a word that are typical of moves: a square, or South's pit and then North's.
    pub fn typical_pairs(self, word: &str) -> usize {
        let is_typical = |pair: &&[u8]| match self {
            Self::Othello => matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']),
            Self::Oware => matches!(pair, [b'A'..=b'F', b'a'..=b'f']),
        };
        word.as_bytes().windows(2).filter(is_typical).count()
    }

    /// Whether a word is meant as moves, though it may have a typo: at least half of it is typical pairs.
    pub fn resembles(self, word: &str) -> bool {
        let pairs = self.typical_pairs(word);
        pairs >= 2 && 4 * pairs >= word.len()
    }
}

/// Whether a line begins as a transcript does, with four squares run together.
pub fn begins_with_squares(line: &str) -> bool {
    line.get(..8).is_some_and(|first| Family::Othello.typical_pairs(first) == 4)
}

/// Whether `text` holds nothing but `moves`, which were read from it, with move numbers and separators.
pub fn holds_only_moves(text: &str, moves: &[ParsedMove]) -> bool {
    // This shortcut serves large files. It excludes passes, whose name may be longer than their text.
    let total_length: usize = moves.iter().map(|parsed_move| parsed_move.name.len()).sum();
    if total_length == text.trim_ascii().len() && moves.iter().all(|parsed_move| parsed_move.name.len() <= 3) {
        return true;
    }
    let is_separator = |c: char| c.is_whitespace() || ",;|-–→>.…:)".contains(c);
    let mut end = 0;
    for (index, parsed_move) in moves.iter().enumerate() {
        let Some(at) = parsed_move.at else { return false };
        let between = text[end..text.offset(at)].trim_matches(is_separator);
        // A number larger than the move's own must be an ID or a score.
        let is_its_number = || {
            between.bytes().all(|byte| byte.is_ascii_digit())
                && between.parse().is_ok_and(|number: usize| number <= index + 1)
        };
        if !between.is_empty() && !is_its_number() {
            return false;
        }
        let is_short_pass =
            parsed_move.name == PASS && !at.get(..4).is_some_and(|word| word.eq_ignore_ascii_case(PASS));
        end = text.offset(at) + if is_short_pass { 2 } else { parsed_move.name.len() };
    }
    text[end..].chars().all(is_separator)
}

/// The name of an Othello square; rows and columns count from 0.
pub fn square(row: usize, column: usize) -> Option<&'static str> {
    (row < 10 && column < 10).then(|| &SQUARES[3 * (10 * row + column)..][..2 + row / 9])
}
