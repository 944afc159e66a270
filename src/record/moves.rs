//! Moves as files write them.

use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case, take_while1};
use nom::character::complete::{char, digit1, one_of, satisfy};
use nom::combinator::{recognize, value};
use nom::{IResult, Parser};

use crate::engine::{Game, VARIANTS, Variant};
use crate::game::{Move, Side};

pub const PASS: &str = "pass";

const SQUARES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                       a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";

/// The games that other programs' formats are for. Our own holds any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Othello,
    Oware,
}

#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub side: Option<Side>,
    /// In our own notation, but for its case.
    pub name: &'a str,
    /// Where it stands in the game's text.
    pub at: Option<&'a str>,
}

impl Family {
    pub const BOTH: [Self; 2] = [Self::Othello, Self::Oware];

    pub fn name(self) -> &'static str {
        ["Othello", "Oware"][self as usize]
    }

    pub fn of(variant: &Variant) -> Option<Self> {
        Self::BOTH.into_iter().find(|family| family.name() == variant.game)
    }

    pub fn variants(self) -> impl Iterator<Item = &'static Variant> {
        VARIANTS.iter().filter(move |variant| variant.game == self.name())
    }

    /// A move, or `None` for what may stand between moves: a number, a capture, a mark.
    fn token(self, input: &str) -> IResult<&str, Option<&str>> {
        let number = value(None, (digit1, take_while1(|c| c == '.' || c == '…')));
        let mark = value(None, alt((recognize((char('+'), digit1)), recognize(one_of("+-/.…!?")))));
        let letter = |last: char| satisfy(move |c| ('a'..=last).contains(&c.to_ascii_lowercase()));
        match self {
            Self::Othello => {
                let square = recognize((letter('h'), satisfy(|c| ('1'..='8').contains(&c))));
                let pass = alt((tag_no_case(PASS), tag_no_case("pa"), tag_no_case("ps"), tag("--"), tag("@@")));
                alt((square.map(Some), number, value(Some(PASS), pass), mark)).parse(input)
            }
            Self::Oware => alt((recognize(letter('f')).map(Some), number, mark)).parse(input),
        }
    }

    /// Adds the moves that `word` begins with, and gives the first thing in it that is none.
    pub fn read_word<'a>(self, word: &'a str, moves: &mut Vec<Written<'a>>) -> Option<&'a str> {
        let mut input = word;
        while !input.is_empty() {
            let Ok((rest, name)) = self.token(input) else {
                let width = if input.len() == word.len() { word.len() } else { [2, 1][self as usize] };
                return Some(input.char_indices().nth(width).map_or(input, |(end, _)| &input[..end]));
            };
            moves.extend(name.map(|name| Written { side: None, name, at: Some(input) }));
            input = rest;
        }
        None
    }

    /// How often a word has two characters in a row that are typical of moves.
    pub fn typical_pairs(self, word: &str) -> usize {
        let is_typical = |pair: &&[u8]| match self {
            Self::Othello => matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']),
            Self::Oware => matches!(pair, [b'A'..=b'F', b'a'..=b'f']),
        };
        word.as_bytes().windows(2).filter(is_typical).count()
    }

    /// Whether a word is so much like moves that it must be meant as some.
    pub fn resembles(self, word: &str) -> bool {
        let pairs = self.typical_pairs(word);
        pairs >= 2 && 4 * pairs >= word.len()
    }
}

/// The name of an Othello square; rows and columns count from 0.
pub fn square(row: usize, column: usize) -> Option<&'static str> {
    (row < 8 && column < 8).then(|| &SQUARES[2 * (8 * row + column)..][..2])
}

/// Whether a format that leaves passes out must write move `index`. No later move implies a pass at the end.
pub fn is_needed(game: &Game, index: usize) -> bool {
    game.turns()[index].mv != Move::PASS || index + 1 == game.turns().len()
}
