//! Decides which run of moves on a line is the game, if any is.
//!
//! Names, IDs and ordinary words can spell moves by accident. So a run needs more evidence in a sentence than on a
//! line of its own: more moves, or a legal opening.

use std::cmp::Reverse;

use anyhow::anyhow;

use super::Found;
use super::runs::{LineScan, Run};
use crate::record::notation::moves::{Family, PASS, ParsedMove};
use crate::record::parsing::error::ReadError;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::words::{Gap, Word};
use crate::support::text::quote;

/// No ID, name or comment spells this many moves by accident.
pub const SURELY_A_GAME: usize = 9;

/// After these labels, programs list squares or pits that are not a game.
const LIST_LABELS: &[&str] = &["legal", "valid", "possible", "available", "flipped", "sown", "captured", "pv"];

/// Where on its line a run begins.
#[derive(PartialEq)]
enum Setting {
    /// At the start of the line or of a column, after a label, or in brackets.
    Standalone,
    /// In a link or after `ID:`, where codes look like moves.
    AmongCodes,
    Sentence,
}

fn setting_of(scan: &LineScan, index: usize) -> Setting {
    let word = scan.words[index];
    match scan.words[..index].last() {
        _ if word.is_in_link => Setting::AmongCodes,
        Some(previous) if previous.is_among(&["id", "code", "hash"]) => Setting::AmongCodes,
        Some(previous) if word.gap == Gap::Space && !previous.is_number() => Setting::Sentence,
        _ => Setting::Standalone,
    }
}

/// Whether there are at least `count` moves, and the first `count` are legal from the usual start.
fn opens_legally(family: Family, moves: &[ParsedMove], count: usize) -> bool {
    moves.get(..count).is_some_and(|opening| ParsedGame::try_moves(family, None, opening).is_some())
}

/// Whether pits alternate between capitals and small letters, as the moves of the two sides do.
pub fn alternates_case(moves: &[ParsedMove]) -> bool {
    let is_upper = |pit: &ParsedMove| pit.name.starts_with(char::is_uppercase);
    moves.windows(2).all(|pair| is_upper(&pair[0]) != is_upper(&pair[1]))
}

/// Whether pits are in alphabetical order and in one case, as the letters along a board are.
fn are_coordinates(moves: &[ParsedMove]) -> bool {
    let letters: String = moves.iter().take(6).map(|pit| pit.name).collect();
    moves.len() >= 3 && ["abcdef", "ABCDEF", "fedcba", "FEDCBA"].iter().any(|row| row.starts_with(&letters))
}

/// Whether a run follows a label such as `Legal moves:`.
fn follows_list_label(scan: &LineScan, run: &Run) -> bool {
    let label = scan.words[..run.start].iter().rev().take(2).find(|word| !word.is_among(&["moves", "actions"]));
    label.is_some_and(|label| label.is_among(LIST_LABELS))
}

fn is_othello_game(scan: &LineScan, run: &Run) -> bool {
    let moves = scan.moves(run);
    let opens = |count| opens_legally(Family::Othello, moves, count);
    let begins_line = run.start == 0;
    let ends_clearly = !scan.runs_into_prose(run);
    let fills_most_of_line = 3 * run.len() >= 2 * scan.words.len();
    match (setting_of(scan, run.start), moves.len()) {
        _ if moves[0].name == PASS => false,
        (_, SURELY_A_GAME..) => true,
        (Setting::AmongCodes, _) => opens(2),
        (Setting::Standalone, 1) => {
            // One square in a table is not a game, but a list of openings may give a first move and its name.
            let is_name = |word: &Word| word.gap <= Gap::Wide && !word.text.contains(char::is_numeric);
            let is_named_opening = ends_clearly && opens(1) && scan.words[1..].iter().all(is_name);
            begins_line && (scan.words.len() == 1 || scan.ends_in_bad_move(run) || is_named_opening)
        }
        (Setting::Standalone, 2) => opens(1) || (begins_line && ends_clearly),
        (Setting::Standalone, _) => true,
        (Setting::Sentence, 0..=2) => false,
        (Setting::Sentence, count) if run.len() == 1 => count >= 5 || opens(2),
        (Setting::Sentence, count) => (ends_clearly && opens(2)) || (count >= 4 && fills_most_of_line),
    }
}

/// Many words are made of the letters a to f, so the alternating case of the two sides is the best evidence.
fn is_oware_game(scan: &LineScan, run: &Run, last_family: Option<Family>) -> bool {
    let moves = scan.moves(run);
    let (count, setting) = (moves.len(), setting_of(scan, run.start));
    let is_spaced = run.len() == count;
    let fills_line = run.len() == scan.words.len();
    let alternates = alternates_case(moves) && moves[0].name.starts_with(char::is_uppercase);
    let is_long = count >= SURELY_A_GAME && (is_spaced || run.len() == 1 || fills_line);
    if (alternates && count >= 4) || (is_long && setting != Setting::AmongCodes) {
        return true;
    }
    if setting != Setting::Standalone {
        return false;
    }
    if fills_line {
        // Below a game of Othello, a line such as `Ed` is a signature.
        return last_family != Some(Family::Othello);
    }
    if count <= 2 {
        let is_in_list = last_family == Some(Family::Oware) && !scan.runs_into_prose(run);
        return run.start == 0 && count == 2 && alternates && (is_spaced || is_in_list);
    }
    // Spaced letters in one case must begin the line or fill one cell. Elsewhere they may be grades, or a row of cells.
    let words = &scan.words[run.clone()];
    let fills_cell = is_spaced && count > 3 && words[0].gap == Gap::Cell && words[1].gap == Gap::Space;
    (is_spaced && run.start == 0) || fills_cell || alternates || Family::Oware.resembles(words[0].text)
}

/// Whether a word cannot be read as moves, but is so like them that it must be a game with a typo.
fn is_damaged_game(scan: &LineScan, index: usize) -> bool {
    let (family, text) = (scan.family, scan.words[index].text);
    let mut moves = Vec::new();
    if !family.resembles(text) || family.read_word(text, &mut moves).is_none() {
        return false;
    }
    let pairs = family.typical_pairs(text);
    if pairs >= SURELY_A_GAME && 3 * pairs >= text.len() {
        return true;
    }
    match setting_of(scan, index) {
        Setting::Standalone => family == Family::Othello || pairs > 2 || scan.words.len() == 1,
        _ => opens_legally(family, &moves, if family == Family::Othello { 2 } else { 6 }),
    }
}

/// Candidates are ranked first by whether they look like a real game rather than an ID, and then by their length.
fn rank(scan: &LineScan, run: &Run) -> (bool, usize) {
    let parsed = scan.append_run(run, ParsedGame::new(scan.family)).parsed;
    let length = match parsed.unreadable_move {
        None => parsed.moves.len(),
        // A game with a typo ranks by the length that was meant.
        Some(_) => scan.moves(&(run.start..scan.words.len())).len() + scan.words[run.end].text.len() / 2,
    };
    let opening_length = parsed.moves.len().clamp(1, 2);
    (length >= SURELY_A_GAME || opens_legally(scan.family, &parsed.moves, opening_length), length)
}

/// The game among a line's words. `last_family` is the family of the previous game, where that is evidence.
pub fn select<'a>(words: &[Word<'a>], last_family: Option<Family>) -> Option<Found<'a>> {
    let scans = Family::BOTH.map(|family| LineScan::new(family, None, words));
    let mut candidates = Vec::new();
    for scan in &scans {
        let is_game = |run: &Run| match scan.family {
            Family::Othello => is_othello_game(scan, run),
            Family::Oware => !are_coordinates(scan.moves(run)) && is_oware_game(scan, run, last_family),
        };
        let runs = scan.runs().into_iter().filter(is_game);
        let damaged = (0..scan.words.len()).filter(|&index| is_damaged_game(scan, index)).map(|index| index..index);
        candidates.extend(runs.chain(damaged).filter(|run| !follows_list_label(scan, run)).map(|run| (scan, run)));
    }
    candidates.sort_by_cached_key(|(scan, run)| Reverse(rank(scan, run)));
    let ((scan, run), others) = candidates.split_first()?;

    let mut parsed = ParsedGame::new(scan.family);
    let rival = others.iter().find(|(scan, run)| scan.moves(run).len() > 2 && scan.is_legal(run));
    parsed.warnings.extend(match rival {
        Some((rival_scan, rival_run)) => Some(rival_scan.warn_of_word(rival_run.start)),
        None => scan.warn_of_neighbour(run),
    });
    // In `FfBe Ed` the second word is read as moves, since nothing shows that it is a name.
    let ends_in_short_word = run.len() == 2 && scan.moves_in(run.start) > 2 && scan.moves_in(run.end - 1) <= 2;
    if scan.family == Family::Oware && ends_in_short_word {
        let text = scan.words[run.end - 1].text;
        let warning = anyhow!("{} is read as moves; if it is a name, put a comma before it", quote(text));
        parsed.warnings.push(ReadError::at(text, warning));
    }
    Some(scan.append_run(run, parsed))
}
