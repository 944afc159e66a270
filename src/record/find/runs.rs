//! Runs: the stretches of a line that read as one sequence of moves.

use std::ops::Range;

use anyhow::anyhow;

use super::Found;
use super::words::{Gap, Word};
use crate::engine::Game;
use crate::record::draft::{Draft, Slip};
use crate::record::moves::{Family, PASS, Written};
use crate::record::stated::Stated;
use crate::support::text::quote;

/// A word that is all moves.
#[derive(Clone)]
pub struct Piece {
    pub word: usize,
    pub moves: Range<usize>,
    /// From the last piece; `None` if other words stand between.
    gap: Option<Gap>,
}

impl Piece {
    pub fn size(&self) -> usize {
        self.moves.len()
    }
}

/// Some of a [`Scan`]'s pieces, and at least one.
pub type Run = Range<usize>;

/// A line, read as moves of one family.
pub struct Scan<'w, 'a> {
    pub family: Family,
    start: Option<&'w str>,
    pub words: &'w [Word<'a>],
    pub pieces: Vec<Piece>,
    moves: Vec<Written<'a>>,
    /// Whether each word is a move's number or a mere mark.
    pub is_filler: Vec<bool>,
}

/// `Abe` and `Face` are made of pits, but no two players took turns so.
fn is_capitalised(text: &str) -> bool {
    matches!(text.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]) && !text[1..].contains(char::is_uppercase)
}

impl<'w, 'a> Scan<'w, 'a> {
    pub fn new(family: Family, start: Option<&'w str>, words: &'w [Word<'a>]) -> Self {
        let (pieces, moves, is_filler) = Default::default();
        let mut scan = Self { family, start, words, pieces, moves, is_filler };
        let (mut gap, mut last_number) = (None, None::<u32>);
        for (index, word) in words.iter().enumerate() {
            // The colon or bracket after a move's number separates nothing.
            let follows_number = index > 0 && scan.is_filler[index - 1] && words[index - 1].is_number();
            gap = gap.map(|gap: Gap| if follows_number { gap } else { gap.max(word.gap) });
            let first = scan.moves.len();
            let is_filler = if word.is_number() {
                let (number, last) = (word.text.parse().ok(), last_number);
                last_number = number;
                index == 0
                    || number.zip(last).is_some_and(|(number, last)| matches!(number.checked_sub(last), Some(1 | 2)))
            } else if family.read_word(word.text, &mut scan.moves).is_some()
                || family == Family::Oware && is_capitalised(word.text)
            {
                scan.moves.truncate(first);
                false
            } else {
                scan.moves.len() == first
            };
            scan.is_filler.push(is_filler);
            if scan.moves.len() > first {
                scan.pieces.push(Piece { word: index, moves: first..scan.moves.len(), gap: gap.replace(Gap::Space) });
            } else if !is_filler {
                gap = None;
            }
        }
        scan
    }

    pub fn moves(&self, run: &Run) -> &[Written<'a>] {
        &self.moves[self.pieces[run.start].moves.start..self.pieces[run.end - 1].moves.end]
    }

    pub fn played(&self, moves: &[Written]) -> Option<Game> {
        Draft::played(self.family, self.start, moves)
    }

    pub fn is_legal(&self, run: &Run) -> bool {
        self.played(self.moves(run)).is_some()
    }

    /// The index of the first word after a piece that is no filler.
    fn after(&self, piece: usize) -> Option<usize> {
        (self.pieces[piece].word + 1..self.words.len()).find(|&index| !self.is_filler[index])
    }

    pub fn ends_line(&self, run: &Run) -> bool {
        self.after(run.end - 1).is_none()
    }

    /// Whether other words follow as in a sentence.
    pub fn runs_into_prose(&self, run: &Run) -> bool {
        let is_prose = |word: &Word| word.gap == Gap::Space && word.text.contains(char::is_alphanumeric);
        self.after(run.end - 1).is_some_and(|next| is_prose(&self.words[next]))
    }

    /// The most moves that a word of a name may happen to spell, as `B2` and `Fade` do.
    fn longest_name(&self) -> usize {
        [1, 4][self.family as usize]
    }

    pub fn runs(&self) -> Vec<Run> {
        // With each run, how many moves every one of its cells has, if that is the same.
        let (mut runs, mut first) = (Vec::<(Run, Option<usize>)>::new(), 0);
        for cell in self.pieces.chunk_by(|_, next| next.gap.is_some_and(|gap| gap <= Gap::Wide)) {
            let own = first..first + cell.len();
            let size = self.moves(&own).len();
            first = own.end;
            match runs.last_mut() {
                Some((run, even)) if cell[0].gap == Some(Gap::Cell) && self.goes_on(run, *even, &own) => {
                    (run.end, *even) = (own.end, even.filter(|&even| even == size));
                }
                _ => runs.push((own, Some(size))),
            }
        }
        runs.into_iter().map(|(run, _)| run).collect()
    }

    /// Cells belong together if each has a move or a pair, or if the later one makes sense only after the earlier.
    fn goes_on(&self, run: &Run, even: Option<usize>, cell: &Run) -> bool {
        let size = self.moves(cell).len();
        if even.is_some_and(|even| even <= 2 && (size == even || size < even && run.len() > 1)) {
            return true;
        }
        let least = [2, 4][self.family as usize];
        let is_damaged_sequel = || size >= 2 * least && self.moves(run).len() >= least && self.is_legal(run);
        size >= least && !self.is_legal(cell) && (self.is_legal(&(run.start..cell.end)) || is_damaged_sequel())
    }

    /// Leaves out a short word before longer ones that are a game by themselves: `Ed FfBeBc`.
    pub fn without_label(&self, run: Run) -> Run {
        let (pieces, longest) = (&self.pieces[run.clone()], self.longest_name());
        let is_label = |count: &usize| {
            let size = pieces[*count].size();
            size >= longest && pieces[..*count].iter().all(|piece| piece.size() <= longest && piece.size() < size)
        };
        let rest = (1..run.len().min(4)).find(is_label).map(|count| run.start + count..run.end);
        rest.filter(|rest| self.is_legal(&self.without_name(rest.clone()))).unwrap_or(run)
    }

    /// Leaves out the first words of a name, where they are unlike the moves before them: `FfBe A sharp line`.
    pub fn without_name(&self, mut run: Run) -> Run {
        let (usual, is_in_prose) = (self.pieces[run.start].size(), self.runs_into_prose(&run));
        let begins_name = |run: &Run| {
            let [before, last] = [2, 1].map(|back| &self.pieces[run.end - back]);
            let (size, next) = (last.size(), self.words.get(last.word + 1));
            let is_odd = size != usual && (usual > 2 || run.len() == 2 || size > usual);
            let is_apart = last.gap == Some(Gap::Wide)
                && (is_odd && run.len() == 2 || is_in_prose && before.gap == Some(Gap::Space));
            let is_article = self.words[last.word].text.eq_ignore_ascii_case("a")
                && next.is_some_and(|next| next.text.starts_with(char::is_lowercase));
            let is_unlike = is_odd || is_article || self.moves[last.moves.start].name == PASS;
            size <= self.longest_name() && (is_apart || is_in_prose && is_unlike)
        };
        while run.len() > 1 && begins_name(&run) {
            run.end -= 1;
        }
        run
    }

    /// The word after a run, if it is a mistyped move rather than a name or a score; and whether moves follow it.
    pub fn slip_after(&self, run: &Run) -> Option<(usize, bool)> {
        let (index, last) = (self.after(run.end - 1)?, &self.pieces[run.end - 1]);
        let (word, next) = (self.words[index], self.pieces.get(run.end));
        let (width, usual) = (word.text.chars().count(), self.words[last.word].text.len());
        let size = self.pieces[run.start].size();
        // A new column says nothing where the moves have columns of about that width.
        let is_in_line = word.gap == Gap::Space || size == 1 && word.gap < Gap::Fence && (usual..=3).contains(&width);
        let is_in_step = is_in_line || word.gap < Gap::Fence && width.abs_diff(usual) <= 1;
        let is_spaced = size <= 2 && run.len() > 1 || size == 1;
        if next.is_some_and(|next| next.word == index) {
            return None;
        }
        let moves_go_on = next.filter(|next| next.word == index + 1).is_some_and(|next| {
            let is_alike =
                if is_spaced { next.size() <= size } else { next.size() >= size.min(self.longest_name() + 1) };
            let is_a_word = self.family == Family::Oware && self.runs_into_prose(&(run.end..run.end + 1));
            let is_aside = word.gap == Gap::Fence && is_spaced && run.len() > 1;
            (is_in_step || is_aside) && is_alike && !is_a_word && self.moves[next.moves.start].name != PASS
        });
        let is_last = self.words.get(index + 1).is_none_or(|next| next.gap > Gap::Space);
        let has = |is_wanted: fn(char) -> bool| word.text.contains(is_wanted);
        let is_like_a_move = match has(|c| c.is_ascii_digit()) {
            true => width <= if is_spaced { usual + 1 } else { 2 } || self.family.typical_pairs(word.text) > 0,
            false => is_last && width <= if is_spaced { 2 } else { 1 },
        };
        let is_mistyped = is_in_line && is_like_a_move && has(|c| c.is_ascii_alphabetic()) && !has(|c| c == '+');
        let is_unfinished = || self.played(self.moves(run)).is_none_or(|game| !game.is_over());
        let is_damaged = word.gap <= Gap::Wide && self.family.resembles(word.text);
        (is_damaged || (moves_go_on || is_mistyped) && is_unfinished()).then_some((index, moves_go_on))
    }

    /// A draft that begins as `draft` does, and goes on with a run.
    pub fn found(&self, run: &Run, mut draft: Draft<'a>) -> Found<'a> {
        draft.moves.extend(self.moves(run));
        match (self.slip_after(run), self.after(run.end - 1)) {
            (Some((index, _)), _) => self.add_damaged(index, &mut draft),
            (None, next) => draft.result = next.and_then(|next| Stated::of_score(self.words[next].text)),
        }
        Found { is_open: self.ends_line(run), draft }
    }

    pub fn add_damaged(&self, word: usize, draft: &mut Draft<'a>) {
        let text = self.words[word].text;
        let garbled = self.family.resembles(text).then(|| self.family.read_word(text, &mut draft.moves));
        draft.garbled = garbled.flatten().or(Some(text));
    }

    /// The warning that a piece is not among the game's moves, though it could be.
    pub fn doubt(&self, piece: usize) -> Slip<'a> {
        let text = self.words[self.pieces[piece].word].text;
        Slip::at(text, anyhow!("{} could be moves too, but is read as other text", quote(text)))
    }

    /// A piece beside a run with which the game would be legal too.
    pub fn rival_beside(&self, run: &Run) -> Option<usize> {
        // Any stray letter is a pit, so only a neighbour counts.
        let is_near = |later: usize| self.pieces[later].gap.is_some() || self.family == Family::Othello;
        let is_before = run.start > 0 && is_near(run.start) && self.is_legal(&(run.start - 1..run.end));
        let is_after = run.end < self.pieces.len() && is_near(run.end) && self.is_legal(&(run.start..run.end + 1));
        is_after.then_some(run.end).or_else(|| is_before.then(|| run.start - 1))
    }
}

pub fn takes_turns(moves: &[Written]) -> bool {
    let is_upper = |written: &Written| written.name.starts_with(|c: char| c.is_ascii_uppercase());
    moves.windows(2).all(|pair| is_upper(&pair[0]) != is_upper(&pair[1]))
}
