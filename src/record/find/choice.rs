//! Which run of a line is its game, if any is. The less its place speaks for a run, the longer it has to be.

use anyhow::anyhow;

use super::runs::{Run, Scan, takes_turns};
use super::words::{Gap, Word};
use super::{Context, Found};
use crate::record::draft::{Draft, Slip};
use crate::record::moves::{Family, PASS, Written};
use crate::support::text::quote;

/// No ID, name or remark spells so many moves.
const SURELY_A_GAME: usize = 9;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// At the head of the line or of a column.
    Column,
    /// After a label, or in brackets or backticks.
    Fenced,
    /// In a link or after `ID:`, where codes look like moves.
    AmongCodes,
    Prose,
}

fn place_of(scan: &Scan, word: usize) -> Place {
    let first = (0..word).rev().take_while(|&index| scan.is_filler[index]).last().unwrap_or(word);
    let gap = scan.words[first..=word].iter().map(|word| word.gap).max();
    let label = first.checked_sub(1).map(|index| scan.words[index]);
    match (label, gap) {
        _ if scan.words[word].is_in_link => Place::AmongCodes,
        (Some(label), _) if label.is_among(&["id", "code", "hash"]) => Place::AmongCodes,
        (None, _) | (_, Some(Gap::Wide | Gap::Cell)) => Place::Column,
        (Some(label), Some(Gap::Space)) if label.is_number() => Place::Column,
        (_, Some(Gap::Space)) if first == word => Place::Prose,
        _ => Place::Fenced,
    }
}

fn opens_legally(scan: &Scan, moves: &[Written], count: usize) -> bool {
    moves.get(..count).and_then(|first| scan.played(first)).is_some()
}

/// Titles and remarks can begin like moves: `F5 openings`, `A list`, `FC 2020`.
fn is_game(scan: &Scan, run: &Run, context: &Context) -> bool {
    let (moves, first) = (scan.moves(run), scan.pieces[run.start].word);
    let (count, place, is_closed) = (moves.len(), place_of(scan, first), !scan.runs_into_prose(run));
    let is_first = scan.is_filler[..first].iter().rev().all(|&is_filler| is_filler);
    let is_alone = is_first && scan.ends_line(run);
    let opens = |count| opens_legally(scan, moves, count);
    if scan.family == Family::Oware {
        let has_turns = takes_turns(moves) && moves[0].name.starts_with(char::is_uppercase);
        let is_spaced = run.len() == count;
        let is_listed = context.family == Some(Family::Oware) && is_first && is_closed;
        let is_signature = context.family == Some(Family::Othello) && context.follows_blank;
        return match place {
            _ if has_turns && count >= 4 => true,
            Place::AmongCodes => false,
            Place::Prose => count > 12 && run.len() == 1 || count >= SURELY_A_GAME && is_spaced,
            _ if count >= SURELY_A_GAME && (run.len() == 1 || is_spaced || is_alone) => true,
            _ if is_alone => !is_signature,
            _ if has_turns && count == 3 || scan.family.resembles(scan.words[first].text) => true,
            Place::Column => is_spaced && count >= 3 || has_turns && count == 2 && (is_spaced && is_first || is_listed),
            Place::Fenced => false,
        };
    }
    match (place, count) {
        _ if moves[0].name == PASS => false,
        (_, SURELY_A_GAME..) => true,
        (Place::AmongCodes, _) => opens(2),
        _ if is_alone => true,
        (Place::Column, 1) => scan.slip_after(run).is_some() || is_closed && opens(1),
        (Place::Column, 2) => is_closed || opens(1),
        (Place::Column | Place::Fenced, 3..) => true,
        (Place::Fenced, 2) => opens(1),
        (Place::Prose, 3..) => {
            let is_most_of_the_line = count >= 4 && 3 * run.len() >= 2 * scan.words.len();
            is_most_of_the_line || run.len() == 1 && count >= 5 || (run.len() == 1 || is_closed) && opens(2)
        }
        _ => false,
    }
}

/// The moves that a word begins with, if it is none but is so like them that it must be a damaged game.
fn damaged<'a>(scan: &Scan<'_, 'a>, word: usize) -> Option<Vec<Written<'a>>> {
    let (family, text, mut moves) = (scan.family, scan.words[word].text, Vec::new());
    family.resembles(text).then(|| family.read_word(text, &mut moves))??;
    let pairs = family.typical_pairs(text);
    let is_meant = match place_of(scan, word) {
        _ if pairs >= SURELY_A_GAME && 3 * pairs >= text.len() => true,
        Place::Column | Place::Fenced => family == Family::Othello || pairs > 2 || scan.words.len() == 1,
        Place::AmongCodes | Place::Prose => opens_legally(scan, &moves, [2, 6][family as usize]),
    };
    is_meant.then_some(moves)
}

enum Candidate {
    Run(Run),
    Damaged(usize),
}

pub fn game<'a>(words: &[Word<'a>], context: &Context) -> Option<Found<'a>> {
    let scans = Family::BOTH.map(|family| Scan::new(family, None, words));
    let mut candidates = Vec::new();
    for scan in &scans {
        let runs = scan.runs().into_iter().map(|run| scan.without_name(scan.without_label(run)));
        candidates.extend(runs.filter(|run| is_game(scan, run, context)).map(|run| (scan, Candidate::Run(run))));
        let damaged = (0..words.len()).filter(|&word| damaged(scan, word).is_some());
        candidates.extend(damaged.map(|word| (scan, Candidate::Damaged(word))));
    }
    if candidates.len() > 1 {
        candidates.sort_by_cached_key(|(scan, candidate)| std::cmp::Reverse(merit(scan, candidate)));
    }
    let (scan, best) = candidates.first()?;
    let mut draft = Draft::new(scan.family);
    match best {
        Candidate::Damaged(word) => {
            scan.add_damaged(*word, &mut draft);
            Some(Found { draft, is_open: false })
        }
        Candidate::Run(run) => {
            let other_game = candidates[1..].iter().find_map(|(scan, other)| match other {
                Candidate::Run(run) if scan.moves(run).len() > 2 && scan.is_legal(run) => Some(scan.doubt(run.start)),
                _ => None,
            });
            let beside = || scan.rival_beside(run).map(|piece| scan.doubt(piece));
            draft.warnings.extend(other_game.or_else(beside).or_else(|| name_among_moves(scan, run)));
            Some(scan.found(run, draft))
        }
    }
}

/// What begins as a game does prevails over an ID, and then the longer one. Damage costs a game nothing.
fn merit(scan: &Scan, candidate: &Candidate) -> (bool, usize) {
    let size_of = |word: usize| scan.family.typical_pairs(scan.words[word].text) * [1, 2][scan.family as usize];
    let (opens, size) = match candidate {
        Candidate::Damaged(word) => {
            (damaged(scan, *word).is_some_and(|moves| opens_legally(scan, &moves, 2)), size_of(*word))
        }
        Candidate::Run(run) => match (scan.moves(run), scan.slip_after(run)) {
            (_, Some((_, true))) => (true, scan.moves(&(run.start..scan.pieces.len())).len()),
            (moves, slip) => (opens_legally(scan, moves, 2), moves.len() + slip.map_or(0, |(word, _)| size_of(word))),
        },
    };
    (opens || size >= SURELY_A_GAME, size)
}

/// In `FfBe Ed` the second word is read as moves, for want of any sign that it is a name.
fn name_among_moves<'a>(scan: &Scan<'_, 'a>, run: &Run) -> Option<Slip<'a>> {
    let [first, last] = &scan.pieces[run.clone()] else { return None };
    let text = scan.words[last.word].text;
    let warning = || anyhow!("{} is read as moves; if it is a name, put a comma before it", quote(text));
    (scan.family == Family::Oware && last.size() <= 2 && first.size() > 2).then(|| Slip::at(text, warning()))
}
