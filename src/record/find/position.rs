//! A position on a line, and the moves or scores after it.
//!
//! OBF has `CELLS X; G8:+18; H1:+12;`, GGS `[8 CELLS *]`, and Aalina's suites `POSITION moves FfBe`.

use super::Found;
use super::runs::{Scan, takes_turns};
use super::words::{Gap, Word};
use crate::engine::Variant;
use crate::record::draft::Draft;
use crate::record::fen;
use crate::record::moves::Family;

/// More than any score; a list of scores may end in a dummy beyond it.
const HIGHEST_SCORE: u32 = 100;

/// A cell in our own notation, but for `*`, which is a black disc to some and a legal move to others.
pub fn cell(c: char) -> Option<char> {
    match c.to_ascii_uppercase() {
        'X' | 'B' | '●' | '⚫' => Some('X'),
        'O' | 'W' | '○' | '◯' | '⚪' => Some('O'),
        '-' | '.' | '·' | '_' => Some('-'),
        '*' => Some('*'),
        _ => None,
    }
}

pub fn side(word: &Word) -> Option<char> {
    let names: [&[&str]; 2] = [&["x", "b", "*", "black", "●", "⚫"], &["o", "w", "white", "○", "◯", "⚪"]];
    names.iter().position(|names| word.is_among(names)).map(|side| ['X', 'O'][side])
}

/// The side in `Black to move`, `White's turn` or `Turn: X`, and the number of words up to the end of that.
pub fn mover_by_phrase(words: &[Word]) -> Option<(char, usize)> {
    (0..words.len()).find_map(|index| {
        let is = |offset: usize, names: &[&str]| words.get(index + offset).is_some_and(|word| word.is_among(names));
        match side(&words[index]) {
            Some(side) if is(1, &["to", "s"]) && is(2, &["move", "play", "turn"]) => Some((side, index + 3)),
            Some(side) if is(1, &["turn", "next"]) => Some((side, index + 2)),
            None if is(0, &["move", "play", "turn", "next", "mover"]) => {
                Some((side(words.get(index + 1)?)?, index + 2))
            }
            _ => None,
        }
    })
}

/// The side that `words` begin by naming, and how many they take for it.
pub fn leading_mover(words: &[Word]) -> Option<(char, usize)> {
    let phrase = mover_by_phrase(&words[..words.len().min(4)]);
    match words.first().and_then(side) {
        Some(side) => phrase.filter(|&(named, end)| named == side && end <= 3).or(Some((side, 1))),
        None => phrase,
    }
}

/// The first position among the words of `line`, with what follows it.
pub fn find<'a>(words: &[Word<'a>], line: &str) -> Option<Found<'a>> {
    let mut index = 0;
    let (family, start, end) = loop {
        let rows = words.get(index..)?.iter().take_while(|word| is_row(word.text)).count();
        let found = match words.get(index)?.text {
            text if is_pits(text) => Some((Family::Oware, text.to_owned(), index + 1)),
            text if fen::resembles(text) => {
                Some(with_mover(fen::cells(text).unwrap_or(text.to_owned()), words, index, 1))
            }
            _ => board(words, index, rows),
        };
        match found {
            Some(found) => break found,
            None => index += rows.max(1),
        }
    };
    let draft = Draft { start: Some(start.clone()), ..Draft::new(family) };
    let found = with_moves(draft, &Scan::new(family, Some(&start), &words[end..]));
    Some(Found { is_open: found.is_open && !line.trim_end().ends_with(';'), ..found })
}

/// Counts with hyphens between them, and no squares.
fn is_pits(text: &str) -> bool {
    let counts = text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'-'])).count();
    counts >= 8 && 4 * counts >= text.len() && 2 * text.matches(char::is_alphabetic).count() < counts
}

fn is_row(text: &str) -> bool {
    let length = text.chars().count();
    length >= 4 && 4 * text.chars().filter_map(cell).count() >= 3 * length
}

fn is_whole_board(cells: usize) -> bool {
    Family::Othello.variants().any(|variant| variant.board_size.map(|size| size * size) == Some(cells))
}

/// The cells may be in one word or a word for each row, and the mover may be joined to them.
fn board(words: &[Word], first: usize, rows: usize) -> Option<(Family, String, usize)> {
    let letters = words[first..first + rows].iter().flat_map(|word| word.text.chars());
    let mut cells: String = letters.map(|c| cell(c).unwrap_or(c)).collect();
    // A name such as `book` is much like a row.
    let (name, count) = (words[first].text.chars().count(), cells.chars().count());
    if rows > 1 && !is_whole_board(count) && is_whole_board(count - name) {
        cells = cells.chars().skip(name).collect();
    }
    let (count, next) = (cells.chars().count(), words.get(first + rows));
    let has_mover = next.is_some_and(|word| word.text.chars().count() == 1 && side(word).is_some());
    let has_discs = cells.contains(['X', 'O']) && !cells.chars().all(|c| cells.starts_with(c));
    if count < 12 || !(has_mover || has_discs && (first == 0 || count > 30 || is_whole_board(count))) {
        return None;
    } else if is_whole_board(count - 1) && !has_mover {
        let mover = cells.pop()?;
        return Some((Family::Othello, format!("{cells} {mover}"), first + rows));
    }
    Some(with_mover(cells, words, first, rows))
}

/// Whatever stands in the mover's place is left for the rules to refuse.
fn with_mover(cells: String, words: &[Word], first: usize, count: usize) -> (Family, String, usize) {
    let (before, after) = (&words[..first], &words[first + count..]);
    let named_before = || mover_by_phrase(before).map(|(mover, _)| mover).or_else(|| side(before.last()?));
    let (mover, taken) = match leading_mover(after).or_else(|| Some((named_before()?, 0))) {
        Some((mover, taken)) => (mover.to_string(), taken),
        None => (after.first().map_or("", |word| word.text).to_owned(), 0),
    };
    (Family::Othello, format!("{cells} {mover}"), first + count + taken)
}

fn with_moves<'a>(mut draft: Draft<'a>, scan: &Scan<'_, 'a>) -> Found<'a> {
    let (words, family) = (scan.words, scan.family);
    let is_signed =
        |word: &Word| word.text.contains(['+', '-']) && word.text.trim_start_matches(['+', '-']).parse::<f64>().is_ok();
    if let [first, score, ..] = words
        && (score.before.starts_with(':') && score.is_number() || is_signed(score) && family == Family::Othello)
    {
        let is_of_a_move = first.text == "--" || scan.pieces.first().is_some_and(|piece| piece.word == 0);
        let is_score = |score: &i32| is_of_a_move && score.unsigned_abs() <= HIGHEST_SCORE;
        draft.details.published_score = score.text.parse().ok().filter(is_score);
        if !words.iter().any(|word| word.is_among(&["moves"])) {
            return Found { draft, is_open: false };
        }
    }
    // A FEN's counters say nothing.
    let first_of = |from: usize| (from..words.len()).find(|&index| !scan.is_filler[index] && !words[index].is_number());
    let keyword = words.iter().position(|word| word.is_among(&["moves"]));
    let keyword =
        keyword.filter(|&index| first_of(0) == Some(index) || scan.pieces.iter().any(|it| it.word == index + 1));
    if keyword.is_some() && family == Family::Oware {
        // Aalina plays by the tournament rule, and on past the 25th seed.
        (draft.may_overrun, draft.usual) = (true, Variant::named("abapa").ok());
    }
    let Some(first) = first_of(keyword.map_or(0, |index| index + 1)) else { return Found { draft, is_open: true } };
    let runs = scan.runs();
    let run = runs.iter().find(|run| scan.pieces[run.start].word == first).map(|run| scan.without_name(run.clone()));
    // A remark may begin like a move, and a column may name the best one.
    let is_played = |run: &_| {
        let (moves, is_joined) =
            (scan.moves(run), words[first].before.trim().is_empty() && words[first].before != "\t");
        let is_plain =
            is_joined && !scan.runs_into_prose(run) || scan.slip_after(run).is_some_and(|(_, goes_on)| goes_on);
        let is_long = if family == Family::Othello { moves.len() > 1 } else { moves.len() > 2 && takes_turns(moves) };
        let is_aside = words[first].gap == Gap::Fence && words[first].before.contains('(');
        keyword.is_some() || is_plain || is_long && !is_aside || moves.len() > 8
    };
    match run.filter(is_played) {
        Some(run) => {
            draft.warnings.extend(scan.rival_beside(&run).map(|piece| scan.doubt(piece)));
            return scan.found(&run, draft);
        }
        None if keyword.is_some()
            || family.typical_pairs(words[first].text) > 1 && family.resembles(words[first].text) =>
        {
            scan.add_damaged(first, &mut draft);
        }
        None => {
            let is_telling = |run: &&_| family == Family::Othello || scan.moves(run).len() > 2;
            let legal = runs.iter().filter(is_telling).take(4).find(|run| scan.is_legal(run));
            draft.warnings.extend(legal.map(|run| scan.doubt(run.start)));
        }
    }
    Found { draft, is_open: false }
}
