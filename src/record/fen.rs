//! Othello positions as Edax puts them in PGN's `FEN` tag: `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1`.
//!
//! The rows run from the last to the first, `p` is black, and a number is so many empty squares.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, space1};
use nom::combinator::value;
use nom::multi::{many1, separated_list1};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};

fn rows_and_mover(input: &str) -> IResult<&str, (Vec<Vec<&'static str>>, char)> {
    let empties = alt((value(10, tag("10")), one_of("123456789").map(|digit| digit as usize - '0' as usize)));
    let empties = empties.map(|count| &"----------"[..count]);
    let row = many1(alt((value("X", char('p')), value("O", char('P')), empties)));
    separated_pair(separated_list1(char('/'), row), space1, one_of("bwBW")).parse(input)
}

/// The position in our notation; what is not a FEN is taken to be in that already.
pub fn to_position(text: &str) -> String {
    let Ok((_, (rows, mover))) = rows_and_mover(text.trim()) else { return text.to_owned() };
    let rows: Vec<String> = rows.iter().rev().map(|row| row.concat()).collect();
    if rows.iter().all(|row| row.len() == rows.len()) { format!("{} {mover}", rows.concat()) } else { text.to_owned() }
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
