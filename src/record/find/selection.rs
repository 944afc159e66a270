//! Loose moves: which run of a line is its game, if any is.

use anyhow::anyhow;

use super::Found;
use super::runs::{Run, Scan};
use crate::record::notation::moves::{Family, PASS, Written};
use crate::record::parsing::error::Slip;
use crate::record::parsing::parsed_game::Draft;
use crate::record::parsing::words::{Gap, Word};
use crate::support::text::quote;

/// No ID, name or remark spells so many moves.
pub const SURELY_A_GAME: usize = 9;

/// After these, programs list squares or pits that are no game.
const LISTS: &[&str] = &["legal", "valid", "possible", "available", "flipped", "sown", "captured", "pv"];

#[derive(PartialEq)]
enum Place {
    /// At the head of the line or of a column, after a label, or in brackets.
    Apart,
    /// In a link or after `ID:`, where codes look like moves.
    AmongCodes,
    Sentence,
}

fn place_of(scan: &Scan, index: usize) -> Place {
    let word = scan.words[index];
    match scan.words[..index].last() {
        _ if word.is_in_link => Place::AmongCodes,
        Some(label) if label.is_among(&["id", "code", "hash"]) => Place::AmongCodes,
        Some(label) if word.gap == Gap::Space && !label.is_number() => Place::Sentence,
        _ => Place::Apart,
    }
}

fn opens_legally(family: Family, moves: &[Written], count: usize) -> bool {
    moves.get(..count).is_some_and(|first| Draft::played(family, None, first).is_some())
}

pub fn takes_turns(moves: &[Written]) -> bool {
    let is_upper = |written: &Written| written.name.starts_with(char::is_uppercase);
    moves.windows(2).all(|pair| is_upper(&pair[0]) != is_upper(&pair[1]))
}

/// Whether pits stand in the order of the alphabet and in one case, as the letters along a board do.
fn are_coordinates(moves: &[Written]) -> bool {
    let letters: String = moves.iter().take(6).map(|written| written.name).collect();
    moves.len() >= 3 && ["abcdef", "ABCDEF", "fedcba", "FEDCBA"].iter().any(|row| row.starts_with(&letters))
}

fn is_listed(scan: &Scan, run: &Run) -> bool {
    let label = scan.words[..run.start].iter().rev().take(2).find(|word| !word.is_among(&["moves", "actions"]));
    label.is_some_and(|label| label.is_among(LISTS))
}

fn is_othello_game(scan: &Scan, run: &Run) -> bool {
    let (moves, is_closed) = (scan.moves(run), !scan.runs_into_prose(run));
    let opens = |count| opens_legally(Family::Othello, moves, count);
    let is_most_of_the_line = 3 * run.len() >= 2 * scan.words.len();
    match (place_of(scan, run.start), moves.len()) {
        _ if moves[0].name == PASS => false,
        (_, SURELY_A_GAME..) => true,
        (Place::AmongCodes, _) => opens(2),
        (Place::Apart, 1) => {
            // A square in a table is no game, but a list of openings may name a first move.
            let is_name = |word: &Word| word.gap <= Gap::Wide && !word.text.contains(char::is_numeric);
            let is_named = is_closed && opens(1) && scan.words[1..].iter().all(is_name);
            run.start == 0 && (scan.words.len() == 1 || scan.ends_in_slip(run) || is_named)
        }
        (Place::Apart, 2) => opens(1) || run.start == 0 && is_closed,
        (Place::Apart, _) => true,
        (Place::Sentence, 0..=2) => false,
        (Place::Sentence, count) if run.len() == 1 => count >= 5 || opens(2),
        (Place::Sentence, count) => is_closed && opens(2) || count >= 4 && is_most_of_the_line,
    }
}

/// Many words are made of the letters a to f, so the alternating case of the two sides is the best evidence.
fn is_oware_game(scan: &Scan, run: &Run, last_family: Option<Family>) -> bool {
    let moves = scan.moves(run);
    let (count, is_spaced) = (moves.len(), run.len() == moves.len());
    let alternates = takes_turns(moves) && moves[0].name.starts_with(char::is_uppercase);
    let place = place_of(scan, run.start);
    let is_long = count >= SURELY_A_GAME && (is_spaced || run.len() == 1 || run.len() == scan.words.len());
    if alternates && count >= 4 || is_long && place != Place::AmongCodes {
        return true;
    }
    let gap = |word: usize| scan.words[run.start + word].gap;
    let is_in_list = last_family == Some(Family::Oware) && !scan.runs_into_prose(run);
    match (place, count) {
        (Place::AmongCodes | Place::Sentence, _) => false,
        // Below a game of Othello, `Ed` is a signature.
        _ if run.len() == scan.words.len() => last_family != Some(Family::Othello),
        (_, ..=2) => run.start == 0 && count == 2 && alternates && (is_spaced || is_in_list),
        // Letters in one case must head the line or fill one cell, or they may be grades or a row of cells.
        _ if is_spaced && (run.start == 0 || [gap(0), gap(1)] == [Gap::Cell, Gap::Space] && count > 3) => true,
        _ => alternates || Family::Oware.resembles(scan.words[run.start].text),
    }
}

/// Whether a word is not moves, but so like them that it must be a damaged game.
fn is_damaged_game(scan: &Scan, index: usize) -> bool {
    let (family, text, mut moves) = (scan.family, scan.words[index].text, Vec::new());
    let pairs = family.typical_pairs(text);
    match place_of(scan, index) {
        _ if !family.resembles(text) || family.read_word(text, &mut moves).is_none() => false,
        _ if pairs >= SURELY_A_GAME && 3 * pairs >= text.len() => true,
        Place::Apart => family == Family::Othello || pairs > 2 || scan.words.len() == 1,
        _ => opens_legally(family, &moves, if family == Family::Othello { 2 } else { 6 }),
    }
}

/// What begins as a game does prevails over an ID, and then the longer one. A slip costs a game nothing.
fn rank(scan: &Scan, run: &Run) -> (bool, usize) {
    let draft = scan.found(run, Draft::new(scan.family)).draft;
    let meant = |_| scan.moves(&(run.start..scan.words.len())).len() + scan.words[run.end].text.len() / 2;
    let size = draft.garbled.map_or(draft.moves.len(), meant);
    (size >= SURELY_A_GAME || opens_legally(scan.family, &draft.moves, draft.moves.len().clamp(1, 2)), size)
}

/// The game among a line's words. `last_family` is that of the game before it, where that is evidence.
pub fn game<'a>(words: &[Word<'a>], last_family: Option<Family>) -> Option<Found<'a>> {
    let scans = Family::BOTH.map(|family| Scan::new(family, None, words));
    let mut games = Vec::new();
    for scan in &scans {
        let is_game = |run: &Run| match scan.family {
            Family::Othello => is_othello_game(scan, run),
            Family::Oware => !are_coordinates(scan.moves(run)) && is_oware_game(scan, run, last_family),
        };
        let runs = scan.runs().into_iter().filter(is_game);
        let damaged = (0..scan.words.len()).filter(|&word| is_damaged_game(scan, word)).map(|word| word..word);
        games.extend(runs.chain(damaged).filter(|run| !is_listed(scan, run)).map(|run| (scan, run)));
    }
    games.sort_by_cached_key(|(scan, run)| std::cmp::Reverse(rank(scan, run)));
    let ((scan, run), others) = games.split_first()?;
    let rival = others.iter().find(|(scan, run)| scan.moves(run).len() > 2 && scan.is_legal(run));
    let doubt = rival.map(|(scan, run)| scan.doubt(run.start)).or_else(|| scan.doubt_beside(run));
    let mut draft = Draft { warnings: Vec::from_iter(doubt), ..Draft::new(scan.family) };
    // In `FfBe Ed` the second word is read as moves, for want of any sign that it is a name.
    if scan.family == Family::Oware && run.len() == 2 && scan.size(run.start) > 2 && scan.size(run.end - 1) <= 2 {
        let text = scan.words[run.end - 1].text;
        let warning = anyhow!("{} is read as moves; if it is a name, put a comma before it", quote(text));
        draft.warnings.push(Slip::at(text, warning));
    }
    Some(scan.found(run, draft))
}
