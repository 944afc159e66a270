//! Positions in FEN, of which there are several dialects.
//!
//! Edax writes `8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1` in PGN's `FEN` tag, and so do we. The rows run from the last to the
//! first, `p` is a black disc, and a number is a run of empty squares.
//!
//! Aalina writes `8/8/8/3OX3/3XO3/8/8/8 b`, with the first row first.
//!
//! PlayStrategy writes `8/8/8/3pP3/3Pp3/8/8/8[Pp] w`, with the first row first, `P` and `w` for Black, and a pocket in
//! brackets. For Oware it writes North's row, South's row, the captures and the mover: `2S,4S,3,1S/1S,3S,1,2S,12S,1S 2
//! 4 N`.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while1};
use nom::character::complete::{char, one_of, space0, space1, u8 as number};
use nom::combinator::{all_consuming, map_opt, opt, value, verify};
use nom::multi::{many1, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

fn rows(input: &str) -> IResult<&str, Vec<Vec<&'static str>>> {
    let empties = alt((value(10, tag("10")), one_of("123456789").map(|digit| digit as usize - '0' as usize)));
    let empties = empties.map(|count| &"----------"[..count]);
    let row =
        many1(alt((value("X", one_of("pXxBb*")), value("O", one_of("POoWw")), value("-", one_of("-.")), empties)));
    all_consuming(separated_list1(char('/'), row)).parse(input)
}

/// Whether a word is meant as the board of a FEN, though it may have a typo.
pub fn resembles(word: &str) -> bool {
    let is_disc = |byte: &u8| b"pPXxOoWw*".contains(byte);
    let is_foreign = |byte: &u8| !is_disc(byte) && !b"/Bb-.0123456789".contains(byte);
    let slashes = word.bytes().filter(|&byte| byte == b'/').count();
    slashes >= 3 && word.bytes().filter(is_disc).count() >= 2 && word.bytes().filter(is_foreign).count() <= 1
}

/// The board of a FEN in our notation.
pub fn cells(board: &str) -> Option<String> {
    let mut rows: Vec<String> = rows(board).ok()?.1.iter().map(|row| row.concat()).collect();
    if board.contains(['p', 'P']) {
        rows.reverse();
    }
    rows.iter().all(|row| row.len() == rows.len()).then(|| rows.concat())
}

fn pocket_fen(input: &str) -> IResult<&str, String> {
    let swapped = |board: &str| cells(&board.replace('P', "X").replace('p', "O"));
    let board = map_opt(take_while1(|c: char| c.is_ascii_digit() || "pP/".contains(c)), swapped);
    let pocket = delimited(char('['), take_while(|c| c == 'p' || c == 'P'), (char(']'), space1));
    let mover = alt((value('X', char('w')), value('O', char('b'))));
    separated_pair(board, pocket, mover).map(|(cells, mover)| format!("{cells} {mover}")).parse(input)
}

/// Six pits, from left to right. `3S` is a pit with three seeds, and a bare `3` is three empty pits.
fn pits(input: &str) -> IResult<&str, Vec<u8>> {
    let pits = (number, opt(one_of("Ss"))).map(|(count, seeds)| seeds.map_or(vec![0; count.into()], |_| vec![count]));
    verify(separated_list1(char(','), pits).map(|pits| pits.concat()), |pits: &[u8]| pits.len() == 6).parse(input)
}

fn pits_fen(input: &str) -> IResult<&str, String> {
    let captures = (preceded(space1, number), preceded(space1, number));
    let (rest, (north, _, south, captures, _, mover)) =
        (pits, char('/'), pits, captures, space0, one_of("SNsn")).parse(input)?;
    let counts = south.into_iter().chain(north.into_iter().rev()).chain(<[u8; 2]>::from(captures));
    Ok((rest, counts.map(|count| format!("{count}-")).chain([mover.to_string()]).collect()))
}

fn playstrategy(input: &str) -> IResult<&str, String> {
    alt((pocket_fen, pits_fen)).parse(input)
}

/// If a line has a FEN of PlayStrategy, returns the line with that FEN in our notation. The FEN's commas and brackets
/// would otherwise split it into several words.
pub fn replace_playstrategy(line: &str) -> Option<String> {
    // A first row is short, so only the places just before each slash are tried.
    let slashes = memchr::memchr_iter(b'/', line.as_bytes()).take(8);
    let begins_word = |&start: &usize| start == 0 || !line.as_bytes()[start - 1].is_ascii_alphanumeric();
    slashes.flat_map(|slash| slash.saturating_sub(24)..slash).filter(begins_word).find_map(|start| {
        let (rest, position) = playstrategy(line.get(start..)?).ok()?;
        Some([&line[..start], &position, rest].concat())
    })
}

/// Converts a FEN to our notation. Any other text is returned unchanged.
pub fn to_position(text: &str) -> String {
    if let Ok((_, position)) = playstrategy(text.trim()) {
        return position;
    }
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
