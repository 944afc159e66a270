//! Follows a game that is wrapped over several lines. Only the rules can tell such lines from a list of games.

use super::runs::LineScan;
use super::{Found, normalize_line};
use crate::engine::Game;
use crate::record::diagrams::is_coordinate_line;
use crate::record::notation::moves::Family;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::parsed_game::{ParsedGame, play_while_legal};
use crate::record::parsing::words;

/// A line with this many moves is long enough that an editor or a mail program may have broken it.
const FULL_LINE: usize = 16;

/// Appends the moves that a line begins with, unless they are part of a comment, or a column beside another game.
fn append_line<'a>(line: &'a str, parsed: ParsedGame<'a>) -> Option<Found<'a>> {
    if is_coordinate_line(line) {
        return None;
    }
    let words = words::split(line);
    let has_label = words.first()?.is_among(&["moves", "transcript"]);
    let scan = LineScan::new(parsed.family, None, if has_label { &words[1..] } else { &words });
    let runs = scan.runs();
    let Some(run) = runs.first().filter(|run| run.start == 0) else {
        let is_damaged = parsed.family.resembles(scan.words.first()?.text);
        return is_damaged.then(|| scan.append_run(&(0..0), parsed));
    };
    let count = scan.moves(run).len();
    let is_comment = scan.runs_into_prose(run) && count <= scan.max_moves_in_name;
    let is_column = runs.iter().any(|other| scan.moves(other).len() > count);
    (scan.ends_in_bad_move(run) || (!is_comment && !is_column)).then(|| scan.append_run(run, parsed))
}

/// Appends the moves of the lines that [`take_continuation`] has taken.
pub fn append_lines<'a>(parsed: ParsedGame<'a>, lines: &'a str) -> Option<ParsedGame<'a>> {
    let mut lines = lines.lines().filter(|line| !line.trim().is_empty());
    lines.try_fold(parsed, |parsed, line| append_line(line, parsed).map(|found| found.parsed))
}

#[derive(Default)]
pub struct Continuation {
    /// The number of further lines with moves of the game.
    pub lines: usize,
    /// The line directly below the game is legal both as its continuation and as a game of its own.
    pub is_ambiguous: bool,
}

/// Whether a line begins with the name of a square. `a10` does not begin with `a1`.
fn begins_with_square(line: &str, name: &str) -> bool {
    line.get(..name.len()).is_some_and(|first| first.eq_ignore_ascii_case(name)) && !line[2..].starts_with('0')
}

/// Takes the lines on which an unfinished game continues, and any empty lines after it.
pub fn take_continuation(cursor: &mut Cursor, game: &Game, family: Family) -> Continuation {
    let mut taken = Continuation::default();
    let mut follows_blank = false;
    // The game with the lines that have been taken. It is cloned only when needed.
    let mut extended: Option<Game> = None;
    let first_move = game.history().first().map(|played| game.variant().move_name(played.mv));
    while cursor.check_size().is_ok()
        && let Some(line) = normalize_line(cursor)
    {
        if line.trim().is_empty() {
            follows_blank = true;
            cursor.take_line();
            continue;
        }
        // No square is played twice, so a line with the same first move is the next game. This settles most lists.
        if family == Family::Othello && first_move.as_ref().is_some_and(|name| begins_with_square(line, name)) {
            break;
        }
        let Some(Found { parsed, may_continue }) = append_line(line, ParsedGame::new(family)) else { break };
        let moves = &parsed.moves[..];
        let game = extended.get_or_insert_with(|| game.clone());
        let has_no_moves = game.history().is_empty();
        let looks_wrapped = taken.lines > 0 || game.history().len() >= FULL_LINE;
        // A single small letter is a move of North, and so cannot begin a game.
        let is_norths_move = matches!(moves, [only] if matches!(only.name.as_bytes(), [b'a'..=b'f']));
        let legal_alone = if is_norths_move { 0 } else { play_while_legal(&mut Game::new(game.variant()), moves) };
        let legal_after = play_while_legal(game, moves);
        let fits = legal_after == moves.len() && parsed.unreadable_move.is_none();
        let continues = if fits && legal_alone == moves.len() {
            taken.is_ambiguous = !follows_blank && taken.lines == 0;
            has_no_moves || (looks_wrapped && !follows_blank)
        } else if fits || follows_blank {
            fits
        } else if legal_alone == 0 && looks_wrapped {
            // A damaged line is joined if it could belong here. Otherwise half a game would be accepted as a whole one.
            let is_on_line = |name: &String| line.to_ascii_lowercase().contains(name);
            legal_after > 0 || (family == Family::Othello && !game.move_names().iter().any(is_on_line))
        } else {
            legal_after > legal_alone.max(1)
        };
        if !continues {
            break;
        }
        taken.lines += 1;
        follows_blank = false;
        cursor.take_line();
        if !fits || !may_continue || game.is_over() {
            break;
        }
    }
    taken
}
