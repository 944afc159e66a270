//! Finds a position on a line, and the moves or scores after it.
//!
//! OBF has `CELLS X; G8:+18; H1:+12;`, GGS has `[8 CELLS *]`, and Aalina's suites have `POSITION moves FfBe`.

use std::ops::Range;

use super::Found;
use super::runs::{LineScan, Run};
use super::selection::{SURELY_A_GAME, alternates_case};
use crate::engine::Variant;
use crate::record::diagrams::caption::{leading_mover, mover_by_phrase, parse_side};
use crate::record::diagrams::cells::{is_whole_board, parse_cell, with_side};
use crate::record::notation::fen;
use crate::record::notation::moves::Family;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::words::Word;

/// No real score is larger. A list of scores may end in a dummy value beyond this.
const MAX_PUBLISHED_SCORE: u32 = 100;

/// Whether a word is mostly seed counts with hyphens between them, and not squares with hyphens.
fn is_pit_position(text: &str) -> bool {
    let counts = text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'0'..=b'9', b'-'])).count();
    let letters = text.matches(char::is_alphabetic).count();
    counts >= 8 && 4 * counts >= text.len() && 2 * letters < counts
}

/// Whether a word has four or more characters, of which at least three quarters are cells of an Othello board.
fn is_mostly_cells(word: &Word) -> bool {
    let length = word.text.chars().count();
    length >= 4 && 4 * word.text.chars().filter_map(parse_cell).count() >= 3 * length
}

/// The first position among a line's words, with what follows it.
pub fn find<'a>(words: &[Word<'a>]) -> Option<Found<'a>> {
    let mut first = 0;
    loop {
        let text = words.get(first)?.text;
        let rows = words[first..].iter().take_while(|word| is_mostly_cells(word)).count();
        if is_pit_position(text) {
            return Some(read_moves(Family::Oware, text, &words[first + 1..]));
        } else if fen::resembles(text) {
            return Some(read_mover(&fen::cells(text).unwrap_or(text.to_owned()), words, first..first + 1));
        } else if let Some(found) = read_board(words, first..first + rows) {
            return Some(found);
        }
        first += rows.max(1);
    }
}

/// The cells may be in one word or in a word for each row, and the mover may be joined to the last cell.
fn read_board<'a>(words: &[Word<'a>], rows: Range<usize>) -> Option<Found<'a>> {
    let characters = words[rows.clone()].iter().flat_map(|word| word.text.chars());
    let mut cells: Vec<char> = characters.map(|c| parse_cell(c).unwrap_or(c)).collect();
    // A label such as `book` looks like a row. It is dropped if the rest makes a whole board.
    let label_length = words[rows.start].text.chars().count();
    if rows.len() > 1 && !is_whole_board(cells.len()) && is_whole_board(cells.len() - label_length) {
        cells.drain(..label_length);
    }
    let has_mover =
        words.get(rows.end).is_some_and(|word| word.text.chars().count() == 1 && parse_side(word).is_some());
    let has_discs = cells.iter().any(|&c| c == 'X' || c == 'O') && cells.iter().any(|&c| c != cells[0]);
    let stands_out = rows.start == 0 || cells.len() > 30 || is_whole_board(cells.len());
    let is_board = cells.len() >= 12 && (has_mover || (has_discs && stands_out));
    if !is_board {
        return None;
    }
    if is_whole_board(cells.len() - 1) && !has_mover {
        cells.insert(cells.len() - 1, ' ');
        return Some(read_moves(Family::Othello, &String::from_iter(cells), &words[rows.end..]));
    }
    Some(read_mover(&String::from_iter(cells), words, rows))
}

/// The mover is named after the board or before it. Failing that, the next word is passed on for the rules to refuse.
fn read_mover<'a>(cells: &str, words: &[Word<'a>], rows: Range<usize>) -> Found<'a> {
    let (before, after) = (&words[..rows.start], &words[rows.end..]);
    if let Some((mover, word_count)) = leading_mover(after) {
        return read_moves(Family::Othello, &with_side(cells, mover), &after[word_count..]);
    }
    match mover_by_phrase(before).map(|(mover, _)| mover).or_else(|| parse_side(before.last()?)) {
        Some(mover) => read_moves(Family::Othello, &with_side(cells, mover), after),
        None => read_moves(Family::Othello, &format!("{cells} {}", after.first().map_or("", |word| word.text)), &[]),
    }
}

/// Whether a word is the score in `G8:+18`, `G8:0` or `G8 +18`.
fn is_score(word: &Word, family: Family) -> bool {
    let is_signed = word.text.starts_with(['+', '-']) && word.text[1..].parse::<f64>().is_ok();
    (word.before.starts_with(':') && word.is_number()) || (is_signed && family == Family::Othello)
}

/// Reads the `words` after the position `start`: a published score, moves that were played, or neither.
fn read_moves<'a>(family: Family, start: &str, words: &[Word<'a>]) -> Found<'a> {
    let mut parsed = ParsedGame { start: Some(start.to_owned()), ..ParsedGame::new(family) };
    let scan = LineScan::new(family, Some(start), words);
    // The move counters of a FEN are skipped.
    let first = scan.words.iter().position(|word| !word.is_number());
    let keyword = (0..scan.words.len()).find(|&index| {
        scan.words[index].is_among(&["moves"]) && (Some(index) == first || scan.moves_in(index + 1) > 0)
    });
    if let [best_move, score, ..] = words
        && is_score(score, family)
    {
        if best_move.text == "--" || scan.moves_in(0) > 0 {
            let score: Option<i32> = score.text.parse().ok();
            parsed.details.published_score = score.filter(|score| score.unsigned_abs() <= MAX_PUBLISHED_SCORE);
        }
        if keyword.is_none() {
            return Found { parsed, may_continue: false };
        }
    }
    if keyword.is_some() && family == Family::Oware {
        // Aalina plays by the tournament rule, and continues after a side has 25 seeds.
        parsed.default_variant = Variant::named("abapa").ok();
        parsed.may_overrun = true;
    }
    let Some(first) = keyword.map(|index| index + 1).or(first) else { return Found { parsed, may_continue: true } };
    let runs = scan.runs();
    let run = runs.iter().find(|run| run.start == first).cloned().unwrap_or(first..first);
    if keyword.is_some() || were_played(&scan, &run) {
        parsed.warnings.extend(scan.warn_of_neighbour(&run));
        return scan.append_run(&run, parsed);
    }
    let plausible_runs = runs.iter().filter(|run| family == Family::Othello || scan.moves(run).len() > 2);
    let legal_run = plausible_runs.take(4).find(|run| scan.is_legal(run));
    parsed.warnings.extend(legal_run.map(|run| scan.warn_of_word(run.start)));
    Found { parsed, may_continue: false }
}

/// Whether the run after a position is moves that were played. It could also begin a comment, or name the best move.
fn were_played(scan: &LineScan, run: &Run) -> bool {
    let (moves, first) = (scan.moves(run), scan.words[run.start]);
    if run.is_empty() {
        return scan.family.resembles(first.text);
    }
    let follows_directly = first.before.trim_matches(' ').is_empty();
    let begins_comment = scan.runs_into_prose(run) && !scan.ends_in_bad_move(run);
    let is_sequence = match scan.family {
        Family::Othello => moves.len() > 1,
        Family::Oware => moves.len() > 2 && alternates_case(moves),
    };
    let is_in_brackets = first.before.contains('(');
    (follows_directly && !begins_comment) || (is_sequence && !is_in_brackets) || moves.len() >= SURELY_A_GAME
}
