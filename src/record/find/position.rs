//! A position on a line, and the moves or scores after it.
//!
//! OBF has `CELLS X; G8:+18; H1:+12;`, GGS `[8 CELLS *]`, and Aalina's suites `POSITION moves FfBe`.

use super::Found;
use super::loose::{SURELY_A_GAME, takes_turns};
use super::runs::{Run, Scan};
use crate::engine::Variant;
use crate::record::diagrams::caption::{leading_mover, mover_by_phrase, side};
use crate::record::diagrams::cells::{cell, is_whole_board, with_side};
use crate::record::notation::fen;
use crate::record::notation::moves::Family;
use crate::record::parsing::parsed_game::Draft;
use crate::record::parsing::words::Word;

/// More than any score; a list of scores may end in a dummy beyond it.
const HIGHEST_SCORE: u32 = 100;

/// Counts with hyphens between them, and no squares.
fn is_pits(text: &str) -> bool {
    let counts = text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'-'])).count();
    counts >= 8 && 4 * counts >= text.len() && 2 * text.matches(char::is_alphabetic).count() < counts
}

fn is_row(word: &&Word) -> bool {
    let length = word.text.chars().count();
    length >= 4 && 4 * word.text.chars().filter_map(cell).count() >= 3 * length
}

/// The first position among a line's words, with what follows it.
pub fn find<'a>(words: &[Word<'a>]) -> Option<Found<'a>> {
    let mut first = 0;
    loop {
        let text = words.get(first)?.text;
        let rows = words[first..].iter().take_while(is_row).count();
        if is_pits(text) {
            return Some(with_moves(Family::Oware, text, &words[first + 1..]));
        } else if fen::resembles(text) {
            return Some(with_mover(&fen::cells(text).unwrap_or(text.to_owned()), words, first..first + 1));
        } else if let Some(found) = board(words, first..first + rows) {
            return Some(found);
        }
        first += rows.max(1);
    }
}

/// The cells may be in one word or a word for each row, and the mover may be joined to them.
fn board<'a>(words: &[Word<'a>], rows: Run) -> Option<Found<'a>> {
    let mut cells: Vec<char> =
        words[rows.clone()].iter().flat_map(|word| word.text.chars()).map(|c| cell(c).unwrap_or(c)).collect();
    // A name such as `book` is much like a row.
    let name = words[rows.start].text.chars().count();
    if rows.len() > 1 && !is_whole_board(cells.len()) && is_whole_board(cells.len() - name) {
        cells.drain(..name);
    }
    let has_mover = words.get(rows.end).is_some_and(|word| word.text.chars().count() == 1 && side(word).is_some());
    let has_discs = cells.iter().any(|&c| c == 'X' || c == 'O') && cells.iter().any(|&c| c != cells[0]);
    let stands_out = rows.start == 0 || cells.len() > 30 || is_whole_board(cells.len());
    if cells.len() < 12 || !(has_mover || has_discs && stands_out) {
        return None;
    } else if is_whole_board(cells.len() - 1) && !has_mover {
        cells.insert(cells.len() - 1, ' ');
        return Some(with_moves(Family::Othello, &String::from_iter(cells), &words[rows.end..]));
    }
    Some(with_mover(&String::from_iter(cells), words, rows))
}

/// Whatever stands in the mover's place is left for the rules to refuse.
fn with_mover<'a>(cells: &str, words: &[Word<'a>], rows: Run) -> Found<'a> {
    let (before, after) = (&words[..rows.start], &words[rows.end..]);
    let named_before = || mover_by_phrase(before).map(|(mover, _)| mover).or_else(|| side(before.last()?));
    match leading_mover(after).or_else(|| Some((named_before()?, 0))) {
        Some((mover, taken)) => with_moves(Family::Othello, &with_side(cells, mover), &after[taken..]),
        None => with_moves(Family::Othello, &format!("{cells} {}", after.first().map_or("", |word| word.text)), &[]),
    }
}

fn with_moves<'a>(family: Family, start: &str, words: &[Word<'a>]) -> Found<'a> {
    let mut draft = Draft { start: Some(start.to_owned()), ..Draft::new(family) };
    let scan = Scan::new(family, Some(start), words);
    // A FEN's counters say nothing.
    let first = scan.words.iter().position(|word| !word.is_number());
    let is_keyword = |&at: &usize| scan.words[at].is_among(&["moves"]) && (Some(at) == first || scan.size(at + 1) > 0);
    let keyword = (0..scan.words.len()).find(is_keyword);
    let is_signed = |text: &str| text.starts_with(['+', '-']) && text[1..].parse::<f64>().is_ok();
    if let [best, score, ..] = words
        && (score.before.starts_with(':') && score.is_number() || is_signed(score.text) && family == Family::Othello)
    {
        let is_score = |score: &i32| (best.text == "--" || scan.size(0) > 0) && score.unsigned_abs() <= HIGHEST_SCORE;
        draft.details.published_score = score.text.parse().ok().filter(is_score);
        if keyword.is_none() {
            return Found { draft, is_open: false };
        }
    }
    if keyword.is_some() && family == Family::Oware {
        // Aalina plays by the tournament rule, and on past the 25th seed.
        (draft.may_overrun, draft.usual) = (true, Variant::named("abapa").ok());
    }
    let Some(first) = keyword.map(|at| at + 1).or(first) else { return Found { draft, is_open: true } };
    let runs = scan.runs();
    let run = runs.iter().find(|run| run.start == first).cloned().unwrap_or(first..first);
    let is_damaged = || run.is_empty() && family.resembles(scan.words[first].text);
    if keyword.is_some() || is_damaged() || !run.is_empty() && is_played(&scan, &run) {
        draft.warnings.extend(scan.doubt_beside(&run));
        return scan.found(&run, draft);
    }
    let telling = runs.iter().filter(|run| family == Family::Othello || scan.moves(run).len() > 2);
    draft.warnings.extend(telling.take(4).find(|run| scan.is_legal(run)).map(|run| scan.doubt(run.start)));
    Found { draft, is_open: false }
}

/// After a position, a remark may begin like a move, and a column may name the best one.
fn is_played(scan: &Scan, run: &Run) -> bool {
    let (moves, first) = (scan.moves(run), scan.words[run.start]);
    let is_joined = first.before.trim_matches(' ').is_empty() && (!scan.runs_into_prose(run) || scan.ends_in_slip(run));
    let is_long = if scan.family == Family::Othello { moves.len() > 1 } else { moves.len() > 2 && takes_turns(moves) };
    is_joined || is_long && !first.before.contains('(') || moves.len() >= SURELY_A_GAME
}
