//! A game that goes on in the next lines. Only the rules can tell that from a list of games.

use super::Found;
use super::runs::Scan;
use super::words;
use crate::engine::Game;
use crate::record::cursor::Cursor;
use crate::record::draft::{Draft, reach};
use crate::record::moves::{Family, Written};

/// A line of so many moves is as long as those that editors and mail programs break.
const FULL_LINE: usize = 16;

/// Readies the current line: full-width letters become ASCII, and a square that a line end has cut in two is mended.
pub fn prepare(cursor: &mut Cursor) {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    };
    cursor.rewrite(|line| (!line.is_ascii()).then(|| line.chars().map(narrow).collect()));
    let is_cut = |line: &str| {
        matches!(
            line.trim_ascii_end().as_bytes(),
            [.., b'a'..=b'j' | b'A'..=b'J', b'1'..=b'9', b'a'..=b'j' | b'A'..=b'J']
        )
    };
    let resumes = |line: &str| matches!(line.trim_ascii().as_bytes(), [b'1'..=b'9'] | [b'1'..=b'9', b'a'..=b'j' | b'A'..=b'J', ..]);
    cursor.join_while(is_cut, resumes);
}

/// Adds the moves that a line begins with, unless they are only a column beside another game.
fn sequel<'a>(line: &'a str, draft: Draft<'a>) -> Option<Found<'a>> {
    let words = words::of(line);
    let words = &words[usize::from(words.first()?.is_among(&["moves"]))..];
    let scan = Scan::new(draft.family, None, words);
    let (first, runs) = (scan.is_filler.iter().position(|is_filler| !is_filler)?, scan.runs());
    let Some(run) = runs.first().filter(|run| scan.pieces[run.start].word == first) else {
        let mut draft = Some(draft).filter(|draft| draft.family.resembles(words[first].text))?;
        scan.add_damaged(first, &mut draft);
        return Some(Found { draft, is_open: false });
    };
    let run = scan.without_name(run.clone());
    let size = scan.moves(&run).len();
    let is_remark =
        scan.runs_into_prose(&run) && size <= [1, 4][draft.family as usize] && scan.slip_after(&run).is_none();
    let is_column = runs[1..].iter().any(|other| scan.moves(other).len() > size) && scan.slip_after(&run).is_none();
    (!is_remark && !is_column).then(|| scan.found(&run, draft))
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
    let (mut gathered, mut follows_blank) = (Gathered::default(), false);
    let opening =
        game.turns().first().map(|turn| game.variant().move_name(turn.mv)).filter(|_| family == Family::Othello);
    let mut grown = None::<Game>;
    while cursor.peek_quietly().is_some() && cursor.check_size().is_ok() {
        prepare(cursor);
        let Some(line) = cursor.peek_quietly() else { break };
        if line.trim().is_empty() {
            follows_blank = true;
            cursor.take_line();
            continue;
        }
        // No square is played twice, which settles most lists at once.
        let repeats = |name: &String| line.get(..name.len()).is_some_and(|first| first.eq_ignore_ascii_case(name));
        if opening.as_ref().is_some_and(repeats) && !line[2..].starts_with('0') {
            break;
        }
        let Some(Found { draft, is_open }) = sequel(line, Draft::new(family)) else { break };
        let (moves, game) = (&draft.moves[..], grown.get_or_insert_with(|| game.clone()));
        let (plies, is_wrapped) = (game.turns().len(), gathered.lines > 0 || game.turns().len() >= FULL_LINE);
        let (legal_after, legal_alone) = (reach(game, moves), reach_alone(game, moves));
        let is_whole = legal_after == moves.len() && draft.garbled.is_none();
        let goes_on = if is_whole && legal_alone == moves.len() {
            gathered.has_two_readings = !follows_blank && gathered.lines == 0;
            plies == 0 || is_wrapped && !follows_blank
        } else {
            // A damaged line belongs to the game that it fits better, lest half a game pass for a whole one.
            let begins_no_game = match moves {
                [] => family == Family::Othello && !repeats_a_square(line, game),
                [_] => false,
                _ => Draft::played(family, None, &moves[..2]).is_none(),
            };
            let is_no_game = legal_alone == 0 && is_wrapped && begins_no_game;
            is_whole || !follows_blank && (legal_after > legal_alone.max(usize::from(!is_wrapped)) || is_no_game)
        };
        if !goes_on {
            break;
        }
        (gathered.lines, follows_blank) = (gathered.lines + 1, false);
        cursor.take_line();
        if !is_whole || !is_open || game.is_over() {
            break;
        }
    }
    gathered
}

fn repeats_a_square(line: &str, game: &Game) -> bool {
    let line = line.to_ascii_lowercase();
    game.turns().iter().any(|turn| line.contains(&game.variant().move_name(turn.mv)))
}

/// A lone small letter is North's move, though a whole game may be in small letters.
fn reach_alone(game: &Game, moves: &[Written]) -> usize {
    match moves {
        [only] if only.name.len() == 1 && only.name.starts_with(char::is_lowercase) => 0,
        _ => reach(&mut Game::new(game.variant()), moves),
    }
}
