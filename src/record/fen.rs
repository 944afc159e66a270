//! Othello positions as Edax puts them in PGN's `FEN` tag: `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1`.
//!
//! The rows run from the last to the first, `p` is black, and a number is so many empty squares.
//! Aalina has `X` and `O` for the discs, and the first row first: `8/8/8/3OX3/3XO3/8/8/8 b`.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{all_consuming, value};
use nom::multi::{many1, separated_list1};
use nom::{IResult, Parser};

fn rows(input: &str) -> IResult<&str, Vec<Vec<&'static str>>> {
    let empties = alt((value(10, tag("10")), one_of("123456789").map(|digit| digit as usize - '0' as usize)));
    let empties = empties.map(|count| &"----------"[..count]);
    let row =
        many1(alt((value("X", one_of("pXxBb*")), value("O", one_of("POoWw")), value("-", one_of("-.")), empties)));
    all_consuming(separated_list1(char('/'), row)).parse(input)
}

/// Whether a word is meant as the board of a FEN, though it may be damaged.
pub fn resembles(word: &str) -> bool {
    let is_disc = |byte: &u8| b"pPXxOoWw*".contains(byte);
    let strangers = || word.bytes().filter(|byte| !is_disc(byte) && !b"/Bb-.0123456789".contains(byte)).count();
    word.bytes().filter(|&byte| byte == b'/').count() >= 3
        && word.bytes().filter(is_disc).count() >= 2
        && strangers() <= 1
}

/// The board of a FEN in our notation.
pub fn cells(board: &str) -> Option<String> {
    let mut rows: Vec<String> = rows(board).ok()?.1.iter().map(|row| row.concat()).collect();
    if board.contains(['p', 'P']) {
        rows.reverse();
    }
    rows.iter().all(|row| row.len() == rows.len()).then(|| rows.concat())
}

/// The position in our notation; what is not a FEN is taken to be in that already.
pub fn to_position(text: &str) -> String {
    let mut fields = text.split_whitespace();
    let position = fields.next().and_then(cells).zip(fields.next());
    position.map_or(text.to_owned(), |(cells, mover)| format!("{cells} {mover}"))
}

pub fn from_position(position: &str, size: usize) -> String {
    let (cells, mover) = position.split_at(size * size);
    let run = |run: &[u8]| match run[0] {
        b'X' => "p".repeat(run.len()),
        b'O' => "P".repeat(run.len()),
        _ => run.len().to_string(),
    };
    let rows = cells.as_bytes().chunks(size).rev().map(|row| row.chunk_by(u8::eq).map(run).collect::<String>());
    format!("{} {} - - 0 1", rows.collect::<Vec<_>>().join("/"), if mover.ends_with('X') { 'b' } else { 'w' })
}
