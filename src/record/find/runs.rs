//! Groups the words of a line into runs: stretches of neighbouring words that read as one sequence of moves.

use std::ops::Range;

use anyhow::anyhow;

use super::Found;
use crate::record::notation::moves::{Family, ParsedMove};
use crate::record::notation::result_text::StatedResult;
use crate::record::parsing::error::ReadError;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::words::{Gap, Word};
use crate::support::text::quote;

/// Among moves this is a pass, but before other text it is a dash.
const DASH: &str = "--";

/// A range of the words of a [`LineScan`]. An empty run stands before a word that is a game with a typo.
pub type Run = Range<usize>;

/// A line, read as moves of one family.
pub struct LineScan<'s, 'a> {
    pub family: Family,
    start: Option<&'s str>,
    /// The line's words, without move numbers and punctuation.
    pub words: Vec<Word<'a>>,
    /// The most moves that a word of a name may spell by accident, as `B2` and `fade` do.
    pub max_moves_in_name: usize,
    moves: Vec<ParsedMove<'a>>,
    /// The number of moves before each word, and then the total.
    offsets: Vec<usize>,
}

/// `Abe` and `Face` are made of the letters of pits, but in a game the case would alternate.
fn is_capitalised_word(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'F', _, _, ..]) && text[1..].bytes().all(|byte| byte.is_ascii_lowercase())
}

impl<'s, 'a> LineScan<'s, 'a> {
    pub fn new(family: Family, start: Option<&'s str>, words: &[Word<'a>]) -> Self {
        let max_moves_in_name = if family == Family::Othello { 1 } else { 4 };
        let mut scan = Self { family, start, max_moves_in_name, words: vec![], moves: vec![], offsets: vec![0] };
        // The strongest gap since the last word that was kept.
        let mut gap = Gap::Space;
        let (mut last_number, mut is_move_number) = (None::<u64>, false);
        for (index, word) in words.iter().enumerate() {
            // The colon or bracket after a move number separates nothing.
            if !is_move_number {
                gap = gap.max(word.gap);
            }
            // Move numbers go up by one, or by two if single moves are counted and pairs are numbered.
            let number = word.text.parse::<u64>().ok().filter(|_| word.is_number());
            let step = number.zip(last_number).and_then(|(number, last)| number.checked_sub(last));
            is_move_number = number.is_some() && (index == 0 || matches!(step, Some(1 | 2)));
            last_number = number.or(last_number);

            let mut moves = Vec::new();
            let is_text = is_capitalised_word(word.text) || family.read_word(word.text, &mut moves).is_some();
            let is_punctuation = !is_text && moves.is_empty();
            if !is_move_number && !is_punctuation {
                if !is_text {
                    scan.moves.extend(moves);
                }
                scan.words.push(Word { gap, ..*word });
                scan.offsets.push(scan.moves.len());
                gap = Gap::Space;
            } else if scan.moves_in(scan.words.len().saturating_sub(1)) == 0 {
                // A dash or a number ends a label, as in `Tiger - f5 d6`.
                gap = gap.max(Gap::Wide);
            }
        }
        scan
    }

    pub fn moves(&self, run: &Run) -> &[ParsedMove<'a>] {
        &self.moves[self.offsets[run.start]..self.offsets[run.end]]
    }

    /// The number of moves that a word spells. It is 0 for other text, and past the end of the line.
    pub fn moves_in(&self, index: usize) -> usize {
        self.offsets.get(index + 1).map_or(0, |end| end - self.offsets[index])
    }

    pub fn is_legal(&self, run: &Run) -> bool {
        ParsedGame::try_moves(self.family, self.start, self.moves(run)).is_some()
    }

    /// Whether another word follows the run after a single space, as in a sentence.
    pub fn runs_into_prose(&self, run: &Run) -> bool {
        self.words.get(run.end).is_some_and(|next| next.gap == Gap::Space && next.text.contains(char::is_alphanumeric))
    }

    /// Words of moves with only spaces between them form a cell. A run is one cell, or several that belong together.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        let (mut end, mut last_cell_moves) = (0, 0);
        while let Some(start) = (end..self.words.len()).find(|&index| self.moves_in(index) > 0) {
            end = start + 1;
            while self.moves_in(end) > 0 && self.words[end].gap <= Gap::Wide && !self.is_label(start..end) {
                end += 1;
            }
            let cell = start..end;
            let is_adjacent = |run: &Run| run.end == start && self.words[start].gap == Gap::Cell;
            match runs.last_mut() {
                Some(run) if is_adjacent(run) && self.cell_continues(run, last_cell_moves, &cell) => run.end = end,
                _ => runs.push(cell.clone()),
            }
            last_cell_moves = self.moves(&cell).len();
        }
        runs.into_iter().map(|run| self.without_trailing_name(run)).collect()
    }

    /// Whether a run is a few short words before a longer word that is a game by itself, as in `Ed FfBeBc`.
    fn is_label(&self, run: Run) -> bool {
        let next_moves = self.moves_in(run.end);
        let is_short = |index| self.moves_in(index) <= self.max_moves_in_name && self.moves_in(index) < next_moves;
        let is_like_name = run.len() <= 3 && run.clone().all(is_short);
        is_like_name && next_moves >= self.max_moves_in_name && self.is_legal(&(run.end..run.end + 1))
    }

    /// Whether a cell belongs to the run before it, whose last cell has `last_cell_moves` moves.
    fn cell_continues(&self, run: &Run, last_cell_moves: usize, cell: &Run) -> bool {
        let cell_moves = self.moves(cell).len();
        // People put commas between all moves, or between pairs of moves. The last pair may be incomplete.
        let is_incomplete_pair = cell_moves < last_cell_moves && run.len() > 1;
        if last_cell_moves <= 2 && (cell_moves == last_cell_moves || is_incomplete_pair) {
            return true;
        }
        let min_moves = self.max_moves_in_name.max(2);
        if cell_moves < min_moves || self.is_legal(cell) {
            return false;
        }
        // A long cell is joined even if it has a bad move. Otherwise half a game would be accepted as a whole one.
        let is_long = cell_moves >= 2 * min_moves && self.moves(run).len() > self.max_moves_in_name;
        if is_long { self.is_legal(run) } else { self.is_legal(&(run.start..cell.end)) }
    }

    /// Removes the words at the end of a run that begin a name or a comment, as `A` does in `FfBe A sharp line`.
    fn without_trailing_name(&self, mut run: Run) -> Run {
        let moves_per_word = self.moves_in(run.start);
        let is_in_prose = self.runs_into_prose(&run);
        while run.len() > 1 && self.moves_in(run.end - 1) <= self.max_moves_in_name {
            let (last, word) = (run.end - 1, self.words[run.end - 1]);
            let is_incomplete_pair = moves_per_word == 2 && self.moves_in(last) == 1 && run.len() > 2;
            let has_other_length = self.moves_in(last) != moves_per_word && !is_incomplete_pair;
            let begins_column = word.gap == Gap::Wide && self.words[last - 1].gap != Gap::Wide;
            let is_article = matches!(word.text, "A" | "a")
                && self.words.get(run.end).is_some_and(|next| next.text.starts_with(char::is_lowercase));
            let is_name = if is_in_prose {
                has_other_length || is_article || word.text == DASH || (begins_column && run.len() > 2)
            } else {
                has_other_length && begins_column
            };
            if !is_name {
                break;
            }
            run.end = last;
        }
        run
    }

    /// Whether the word after a run is a mistyped move, rather than a name or a score.
    pub fn ends_in_bad_move(&self, run: &Run) -> bool {
        let Some(word) = self.words.get(run.end).filter(|_| self.moves_in(run.end) == 0) else { return false };
        if run.is_empty() || (word.gap <= Gap::Wide && self.family.resembles(word.text)) {
            return true;
        }
        let last = self.words[run.end - 1];
        let has_similar_width = (last.text.len()..=last.text.len() + 1).contains(&word.text.len());
        let is_next_column = last.gap != Gap::Space && has_similar_width;
        let is_bad_move = match word.gap {
            // A comment in brackets between the moves is reported, since it would silently cut the game short.
            Gap::Fence => run.len() > 1 && self.is_amid_moves(run.end),
            Gap::Wide | Gap::Cell if !is_next_column => false,
            _ => self.is_typo(run.end) || self.is_amid_moves(run.end),
        };
        let is_complete =
            || ParsedGame::try_moves(self.family, self.start, self.moves(run)).is_some_and(|game| game.is_over());
        is_bad_move && !is_complete()
    }

    /// Whether a word is like `z9` or `c3x4`, or like `zz` at the end of spaced moves.
    fn is_typo(&self, index: usize) -> bool {
        let word = self.words[index];
        let is_short = word.text.len() <= 2 && word.text.contains(|c: char| c.is_ascii_alphabetic());
        if word.text.contains(char::is_numeric) {
            return is_short || self.family.typical_pairs(word.text) > 0;
        }
        is_short && self.moves_in(index - 1) <= 2 && !self.runs_into_prose(&(index..index + 1))
    }

    /// Whether a word has similar words of moves on both sides, as in `f5 d6 zzz c3`.
    fn is_amid_moves(&self, index: usize) -> bool {
        let (before, after) = (self.moves_in(index - 1), self.moves_in(index + 1));
        let are_alike = if before <= 2 { after <= before } else { after >= before.min(self.max_moves_in_name + 1) };
        let is_english = self.family == Family::Oware && self.runs_into_prose(&(index..index + 2));
        after > 0 && are_alike && !is_english && self.words[index + 1].text != DASH
    }

    /// Appends a run's moves to `parsed`, and the bad move or the score that follows them, if there is one.
    pub fn append_run(&self, run: &Run, mut parsed: ParsedGame<'a>) -> Found<'a> {
        parsed.moves.extend(self.moves(run));
        let Some(next) = self.words.get(run.end) else { return Found { parsed, may_continue: true } };
        if !self.ends_in_bad_move(run) {
            parsed.result = StatedResult::of_score(next.text);
        } else if self.family.resembles(next.text) {
            // The moves before the typo are kept, so that the error has the right move number.
            parsed.unreadable_move = self.family.read_word(next.text, &mut parsed.moves).or(Some(next.text));
        } else {
            parsed.unreadable_move = Some(next.text);
        }
        Found { parsed, may_continue: false }
    }

    /// The warning that a word was left out of the game, though it could be moves.
    pub fn warn_of_word(&self, index: usize) -> ReadError<'a> {
        let text = self.words[index].text;
        ReadError::at(text, anyhow!("{} could be moves too, but is read as other text", quote(text)))
    }

    /// The same warning for the word after or before a run, if the run would also be legal with that word.
    pub fn warn_of_neighbour(&self, run: &Run) -> Option<ReadError<'a>> {
        let extended_to = |index: usize| run.start.min(index)..run.end.max(index + 1);
        let mut neighbours = [Some(run.end), run.start.checked_sub(1)].into_iter().flatten();
        let index = neighbours.find(|&index| self.moves_in(index) > 0 && self.is_legal(&extended_to(index)))?;
        Some(self.warn_of_word(index))
    }
}
