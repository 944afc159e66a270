//! A game that goes on in the next lines. Only the rules can tell that from a list of games.

use super::runs::Scan;
use super::{Found, prepare};
use crate::engine::Game;
use crate::record::diagrams;
use crate::record::notation::moves::Family;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::parsed_game::{Draft, reach};
use crate::record::parsing::words;

/// A line of so many moves is as long as those that editors and mail programs break.
const FULL_LINE: usize = 16;

/// Adds the moves that a line begins with, unless they are a remark, or a column beside another game.
fn sequel<'a>(line: &'a str, draft: Draft<'a>) -> Option<Found<'a>> {
    let words = words::of(line);
    let has_label = words.first().filter(|_| !diagrams::is_ruler(line))?.is_among(&["moves", "transcript"]);
    let scan = Scan::new(draft.family, None, &words[usize::from(has_label)..]);
    let runs = scan.runs();
    let Some(run) = runs.first().filter(|run| run.start == 0) else {
        return draft.family.resembles(scan.words.first()?.text).then(|| scan.found(&(0..0), draft));
    };
    let size = scan.moves(run).len();
    let is_remark = scan.runs_into_prose(run) && size <= scan.longest_name;
    let is_column = runs.iter().any(|other| scan.moves(other).len() > size);
    (scan.ends_in_slip(run) || !is_remark && !is_column).then(|| scan.found(run, draft))
}

/// Adds the lines that [`gather`] has taken.
pub fn extend<'a>(draft: Draft<'a>, lines: &'a str) -> Option<Draft<'a>> {
    let mut lines = lines.lines().filter(|line| !line.trim().is_empty());
    lines.try_fold(draft, |draft, line| sequel(line, draft).map(|found| found.draft))
}

#[derive(Default)]
pub struct Gathered {
    pub lines: usize,
    /// The last line that was looked at is legal both as a game and after this one.
    pub has_two_readings: bool,
}

/// Takes the lines in which an unfinished game goes on, and the empty ones after it.
pub fn gather(cursor: &mut Cursor, game: &Game, family: Family) -> Gathered {
    let (mut gathered, mut follows_blank, mut grown) = (Gathered::default(), false, None::<Game>);
    let opening = game.history().first().map(|turn| game.variant().move_name(turn.mv));
    while cursor.check_size().is_ok()
        && let Some(line) = prepare(cursor)
    {
        if line.trim().is_empty() {
            follows_blank = true;
            cursor.take_line();
            continue;
        }
        // No square is played twice, which settles most lists at once.
        let repeats = |name: &String| line.get(..name.len()).is_some_and(|first| first.eq_ignore_ascii_case(name));
        if family == Family::Othello && opening.as_ref().is_some_and(repeats) && !line[2..].starts_with('0') {
            break;
        }
        let Some(Found { draft, is_open }) = sequel(line, Draft::new(family)) else { break };
        let (moves, game) = (&draft.moves[..], grown.get_or_insert_with(|| game.clone()));
        let (plies, is_wrapped) = (game.history().len(), gathered.lines > 0 || game.history().len() >= FULL_LINE);
        // A lone small letter is North's move, though a whole game may be in small letters.
        let is_norths = matches!(moves, [only] if matches!(only.name.as_bytes(), [b'a'..=b'f']));
        let legal_alone = if is_norths { 0 } else { reach(&mut Game::new(game.variant()), moves) };
        let legal_after = reach(game, moves);
        let fits = legal_after == moves.len() && draft.garbled.is_none();
        let goes_on = if fits && legal_alone == moves.len() {
            gathered.has_two_readings = !follows_blank && gathered.lines == 0;
            plies == 0 || is_wrapped && !follows_blank
        } else if fits || follows_blank {
            fits
        } else if legal_alone == 0 && is_wrapped {
            // A damaged line belongs to the game that it fits better, lest half a game pass for a whole one.
            let is_played = |name: &String| line.to_ascii_lowercase().contains(name);
            legal_after > 0 || family == Family::Othello && !game.move_names().iter().any(is_played)
        } else {
            legal_after > legal_alone.max(1)
        };
        if !goes_on {
            break;
        }
        (gathered.lines, follows_blank) = (gathered.lines + 1, false);
        cursor.take_line();
        if !fits || !is_open || game.is_over() {
            break;
        }
    }
    gathered
}
