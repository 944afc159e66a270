//! Runs: the stretches of a line that read as one sequence of moves.

use std::ops::Range;

use anyhow::anyhow;

use super::Found;
use crate::record::notation::moves::{Family, Written};
use crate::record::notation::result_text::Stated;
use crate::record::parsing::error::Slip;
use crate::record::parsing::parsed_game::Draft;
use crate::record::parsing::words::{Gap, Word};
use crate::support::text::quote;

/// It is a pass among moves, but not before a remark.
const DASH: &str = "--";

/// Some neighbouring words of a [`Scan`]. A run that is empty stands before a damaged word.
pub type Run = Range<usize>;

/// A line, read as moves of one family. The moves' numbers and mere marks are left out.
pub struct Scan<'s, 'a> {
    pub family: Family,
    start: Option<&'s str>,
    pub words: Vec<Word<'a>>,
    /// The most moves that a word of a name may happen to spell, as `B2` and `fade` do.
    pub longest_name: usize,
    moves: Vec<Written<'a>>,
    /// How many moves stand before each word, and before the end.
    offsets: Vec<usize>,
}

impl<'s, 'a> Scan<'s, 'a> {
    pub fn new(family: Family, start: Option<&'s str>, words: &[Word<'a>]) -> Self {
        let longest_name = if family == Family::Othello { 1 } else { 4 };
        let mut scan = Self { family, start, longest_name, words: Vec::new(), moves: Vec::new(), offsets: vec![0] };
        let (mut gap, mut last_number, mut is_move_number) = (Gap::Space, None::<u64>, false);
        for (index, word) in words.iter().enumerate() {
            // The colon or bracket after a move's number separates nothing.
            gap = if is_move_number { gap } else { gap.max(word.gap) };
            let number = word.text.parse::<u64>().ok().filter(|_| word.is_number());
            let step = number.zip(last_number).and_then(|(number, last)| number.checked_sub(last));
            is_move_number = number.is_some() && (index == 0 || matches!(step, Some(1 | 2)));
            last_number = number.or(last_number);

            // `Abe` and `Face` are made of pits, but no two players took turns so.
            let is_capitalised = matches!(word.text.as_bytes(), [b'A'..=b'F', _, _, ..])
                && word.text[1..].bytes().all(|byte| byte.is_ascii_lowercase());
            let mut moves = Vec::new();
            let is_text = is_capitalised || family.read_word(word.text, &mut moves).is_some();
            if !is_move_number && (is_text || !moves.is_empty()) {
                scan.moves.extend(moves.iter().filter(|_| !is_text));
                scan.words.push(Word { gap: std::mem::replace(&mut gap, Gap::Space), ..*word });
                scan.offsets.push(scan.moves.len());
            } else if scan.size(scan.words.len().saturating_sub(1)) == 0 {
                // A dash or a number ends a label: `Tiger - f5 d6`.
                gap = gap.max(Gap::Wide);
            }
        }
        scan
    }

    pub fn moves(&self, run: &Run) -> &[Written<'a>] {
        &self.moves[self.offsets[run.start]..self.offsets[run.end]]
    }

    /// The number of moves that a word spells: none if it is other text, or past the end.
    pub fn size(&self, word: usize) -> usize {
        self.offsets.get(word + 1).map_or(0, |end| end - self.offsets[word])
    }

    pub fn is_legal(&self, run: &Run) -> bool {
        Draft::played(self.family, self.start, self.moves(run)).is_some()
    }

    /// Whether other words follow as in a sentence.
    pub fn runs_into_prose(&self, run: &Run) -> bool {
        self.words.get(run.end).is_some_and(|next| next.gap == Gap::Space && next.text.contains(char::is_alphanumeric))
    }

    pub fn runs(&self) -> Vec<Run> {
        let (mut runs, mut next, mut last_size) = (Vec::<Run>::new(), 0, 0);
        while let Some(first) = (next..self.words.len()).find(|&word| self.size(word) > 0) {
            next = first + 1;
            while self.size(next) > 0 && self.words[next].gap <= Gap::Wide && !self.is_label(first..next) {
                next += 1;
            }
            let cell = first..next;
            let is_beside = |run: &Run| run.end == first && self.words[first].gap == Gap::Cell;
            match runs.last_mut() {
                Some(run) if is_beside(run) && self.continues(run, last_size, &cell) => run.end = next,
                _ => runs.push(cell.clone()),
            }
            last_size = self.moves(&cell).len();
        }
        runs.into_iter().map(|run| self.without_name(run)).collect()
    }

    /// Whether a few short words stand before a longer one that begins a game by itself: `Ed FfBeBc`.
    fn is_label(&self, mut run: Run) -> bool {
        let (next, longest) = (run.end, self.longest_name);
        let is_shorter = |word| self.size(word) <= longest && self.size(word) < self.size(next);
        run.len() <= 3 && self.size(next) >= longest && run.all(is_shorter) && self.is_legal(&(next..next + 1))
    }

    /// Whether a cell belongs to the run before it, whose last cell has `last_size` moves.
    fn continues(&self, run: &Run, last_size: usize, cell: &Run) -> bool {
        let size = self.moves(cell).len();
        // People put commas between all moves, or between pairs, of which the last may be a half.
        if last_size <= 2 && (size == last_size || size < last_size && run.len() > 1) {
            return true;
        }
        if size < self.longest_name.max(2) || self.is_legal(cell) {
            return false;
        }
        // A long cell with a bad move is joined too, or half a game would pass for a whole one.
        let is_long = size >= 2 * self.longest_name.max(2) && self.moves(run).len() > self.longest_name;
        self.is_legal(&(run.start..if is_long { run.end } else { cell.end }))
    }

    /// Leaves out the first words of a name, where they are unlike the moves before them: `FfBe A sharp line`.
    fn without_name(&self, mut run: Run) -> Run {
        let (usual, is_in_prose) = (self.size(run.start), self.runs_into_prose(&run));
        while run.len() > 1 && self.size(run.end - 1) <= self.longest_name {
            let (last, word) = (run.end - 1, self.words[run.end - 1]);
            let ends_pairs = (usual, self.size(last)) == (2, 1) && run.len() > 2;
            let is_odd = self.size(last) != usual && !ends_pairs;
            let begins_column = word.gap == Gap::Wide && self.words[last - 1].gap != Gap::Wide;
            let is_article = matches!(word.text, "A" | "a")
                && self.words.get(run.end).is_some_and(|next| next.text.starts_with(char::is_lowercase));
            let is_unlike = is_odd || is_article || word.text == DASH || begins_column && run.len() > 2;
            let is_name = if is_in_prose { is_unlike } else { is_odd && begins_column };
            if !is_name {
                break;
            }
            run.end = last;
        }
        run
    }

    /// Whether the word after a run is a mistyped move, rather than a name or a score.
    pub fn ends_in_slip(&self, run: &Run) -> bool {
        let Some(word) = self.words.get(run.end).filter(|_| self.size(run.end) == 0) else { return false };
        if run.is_empty() || word.gap <= Gap::Wide && self.family.resembles(word.text) {
            return true;
        }
        let last = self.words[run.end - 1];
        let is_next_column = last.gap != Gap::Space && (0..2).contains(&word.text.len().wrapping_sub(last.text.len()));
        let is_in_line = word.gap == Gap::Space || word.gap < Gap::Fence && is_next_column;
        // A remark in brackets would otherwise cut the game short.
        let is_aside = word.gap == Gap::Fence && run.len() > 1;
        let is_slip = is_in_line && self.is_typo(run.end) || (is_in_line || is_aside) && self.is_amid_moves(run.end);
        is_slip && !Draft::played(self.family, self.start, self.moves(run)).is_some_and(|game| game.is_over())
    }

    /// Whether a word is like `z9` or `c3x4`, or like `zz` at the end of spaced moves.
    fn is_typo(&self, index: usize) -> bool {
        let word = self.words[index];
        let is_short = word.text.len() <= 2 && word.text.contains(|c: char| c.is_ascii_alphabetic());
        if word.text.contains(char::is_numeric) {
            return is_short || self.family.typical_pairs(word.text) > 0;
        }
        is_short && self.size(index - 1) <= 2 && !self.runs_into_prose(&(index..index + 1))
    }

    /// Whether moves like those before a word go on after it: `f5 d6 zzz c3`.
    fn is_amid_moves(&self, index: usize) -> bool {
        let (before, after) = (self.size(index - 1), self.size(index + 1));
        let are_alike = if before <= 2 { after <= before } else { after >= before.min(self.longest_name + 1) };
        let is_english = self.family == Family::Oware && self.runs_into_prose(&(index..index + 2));
        after > 0 && are_alike && !is_english && self.words[index + 1].text != DASH
    }

    /// A draft that begins as `draft` does, and goes on with a run and any slip or score after it.
    pub fn found(&self, run: &Run, mut draft: Draft<'a>) -> Found<'a> {
        draft.moves.extend(self.moves(run));
        let Some(next) = self.words.get(run.end) else { return Found { draft, is_open: true } };
        if self.ends_in_slip(run) {
            let rest = self.family.resembles(next.text).then(|| self.family.read_word(next.text, &mut draft.moves));
            draft.garbled = rest.flatten().or(Some(next.text));
        } else {
            draft.result = Stated::of_score(next.text);
        }
        Found { draft, is_open: false }
    }

    /// The warning that a word is not among the game's moves, though it could be.
    pub fn doubt(&self, word: usize) -> Slip<'a> {
        let text = self.words[word].text;
        Slip::at(text, anyhow!("{} could be moves too, but is read as other text", quote(text)))
    }

    /// That warning for a neighbour with which the run would be legal too.
    pub fn doubt_beside(&self, run: &Run) -> Option<Slip<'a>> {
        let fits = |&word: &usize| self.size(word) > 0 && self.is_legal(&(run.start.min(word)..run.end.max(word + 1)));
        [run.end].into_iter().chain(run.start.checked_sub(1)).find(fits).map(|word| self.doubt(word))
    }
}
