//! A game as its file has it, and the replay that checks it and settles its variant.

use anyhow::{Result, anyhow, bail};

use super::MOST_MOVES;
use super::error::{Remark, Slip};
use super::variations::{self, Annotation, Branch, MAIN, Note};
use crate::engine::{Game, Variant};
use crate::record::model::{Decision, Details, Record, STATED, Tag, Thought};
use crate::record::notation::moves::{Family, PASS, Written};
use crate::record::notation::result_text::Stated;
use crate::record::notation::time::parse_decimal;
use crate::rules::Side;
use crate::support::text::{counted, quote};

/// The variant for games whose file does not say which.
#[derive(Clone, Copy)]
pub enum Assumed {
    Nothing,
    /// The user has named it.
    Given(&'static Variant),
    /// It is taken wherever it fits.
    Preferred(&'static Variant),
    /// It does not matter, so the first that fits is taken.
    Any,
}

impl From<Option<&'static Variant>> for Assumed {
    fn from(given: Option<&'static Variant>) -> Self {
        given.map_or(Self::Nothing, Self::Given)
    }
}

pub struct Draft<'a> {
    pub family: Family,
    /// What the file says, and else what its format is mostly used for.
    pub stated: Option<&'static Variant>,
    pub usual: Option<&'static Variant>,
    pub start: Option<String>,
    pub moves: Vec<Written<'a>>,
    /// What stands after the moves in the place of another.
    pub garbled: Option<&'a str>,
    /// Whether moves after the end are to be dropped.
    pub may_overrun: bool,
    /// The lines after the main one, which count from 1.
    pub branches: Vec<Branch<'a>>,
    pub result: Option<Stated>,
    /// What is left out, or could be read in another way.
    pub warnings: Vec<Slip<'a>>,
    pub annotations: Vec<Annotation>,
    /// The result in the file's own words. The record keeps them if they are true and not those that we would write.
    pub result_tag: Option<Tag>,
    pub details: Details,
}

/// A game, and how long it was before the first written move and after each.
type Replayed = (Game, Vec<usize>);

impl<'a> Draft<'a> {
    pub fn new(family: Family) -> Self {
        Self {
            family,
            stated: None,
            usual: None,
            start: None,
            moves: Vec::with_capacity(64),
            garbled: None,
            may_overrun: false,
            branches: Vec::new(),
            result: None,
            warnings: Vec::new(),
            annotations: Vec::new(),
            result_tag: None,
            details: Details::default(),
        }
    }

    /// The game that some moves are in any variant of a family.
    pub fn played(family: Family, start: Option<&str>, moves: &[Written<'a>]) -> Option<Game> {
        let moves = Some(moves).filter(|moves| moves.len() <= MOST_MOVES)?.to_vec();
        Self { start: start.map(str::to_owned), moves, ..Self::new(family) }.first_fit().ok().map(|(game, _)| game)
    }

    pub fn moves_of(&mut self, line: usize) -> &mut Vec<Written<'a>> {
        if line == MAIN { &mut self.moves } else { &mut self.branches[line - 1].moves }
    }

    /// Begins a line that leaves `line` after so many of its moves, and gives its number.
    pub fn branch(&mut self, line: usize, after: usize) -> usize {
        self.branches.push(Branch { line, after, ..Branch::default() });
        self.branches.len()
    }

    /// Adds a note after the moves that a line has so far.
    pub fn annotate(&mut self, line: usize, note: Note) {
        let after = self.moves_of(line).len();
        self.annotations.push(Annotation { line, after, note });
    }

    pub fn add_comment(&mut self, line: usize, text: String) {
        self.annotate(line, Note::Comment(text));
    }

    /// About the last move.
    pub fn add_thought(&mut self, line: usize, value: Option<f64>, seconds: Option<f64>) {
        if !self.moves_of(line).is_empty() && value.or(seconds).is_some() {
            self.annotate(line, Note::Thought(Thought { value, seconds, ..Thought::NONE }));
        }
    }

    /// No variant has a komi, so it stays a mere tag.
    pub fn warn_of_komi(&mut self, komi: &str) {
        if parse_decimal(komi).is_some_and(|komi| komi != 0.0) {
            let warning = anyhow!("left out the komi of {} from the score, which counts the discs alone", komi.trim());
            self.warnings.push(warning.into());
        }
    }

    pub fn finish(mut self, assumed: Assumed, remarks: &mut Vec<Remark<'a>>) -> Result<Record, Slip<'a>> {
        if self.moves.len() > MOST_MOVES {
            return Err(anyhow!("the game has more than {MOST_MOVES} moves").into());
        }
        let (mut game, mut lengths) = self.settle(assumed, remarks)?;
        if lengths.len() <= self.moves.len() {
            self.cut_overrun(&mut game, &mut lengths);
        }
        self.details.given = self.details.given.min(game.history().len());
        let mut record = Record::with_details(game, self.details);
        match self.result.map_or(Ok(()), |result| take_result(&mut record, result)) {
            Ok(()) => {
                let own_words = self.result_tag.filter(|tag| tag.format.is_worth_keeping(&tag.value, &record));
                record.details.tags.extend(own_words);
            }
            Err(warning) => {
                self.warnings.push(warning.into());
                record.details.unread.push("a result against its moves");
            }
        }
        let has_lost_case = self.family == Family::Oware && has_lost_case(&self.moves);
        let play = |game: &mut Game, written: &Written| play(game, written, has_lost_case);
        let slips = variations::graft(&mut record, lengths, &self.branches, self.annotations, play);
        let count = slips.len();
        if let Some(slip) = slips.into_iter().next() {
            let error = slip.error.context(format!("left out the rest of {}", counted(count, "variation")));
            self.warnings.push(Slip { error, ..slip });
            record.details.unread.push("unreadable variations");
        }
        remarks.extend(self.warnings.into_iter().map(Remark::OnThisGame));
        Ok(record)
    }

    /// The players went on where our rules end the game. If they came to another result, the game stops a move
    /// earlier, so that their result stands.
    fn cut_overrun(&mut self, game: &mut Game, lengths: &mut Vec<usize>) {
        let over_after = lengths.len() - 1;
        let winner = game.outcome().map(|outcome| outcome.winner);
        if over_after > 0 && self.result.is_some_and(|result| Some(result.winner) != winner) {
            lengths.pop();
            game.pop();
        }
        let dropped = counted(self.moves.len() + 1 - lengths.len(), "move");
        self.warnings.push(anyhow!("the game is over after move {over_after}; left out {dropped}").into());
        self.details.unread.push("moves after the end");
    }

    fn settle(&self, assumed: Assumed, remarks: &mut Vec<Remark>) -> Result<Replayed, Slip<'a>> {
        let is_of_family = |variant| Family::of(variant) == Some(self.family);
        match (self.stated, assumed, self.usual) {
            (Some(stated), Assumed::Given(given), _) if given != stated && is_of_family(given) => {
                remarks.push(Remark::Once(format!("the file says {}, so --variant is not used", stated.name)));
                self.replay(stated)
            }
            (Some(stated), ..) => self.replay(stated),
            (None, Assumed::Given(given), _) if is_of_family(given) => self.replay(given),
            (None, _, Some(usual)) => self.replay(usual),
            (None, Assumed::Preferred(preferred), _) if is_of_family(preferred) => {
                self.replay(preferred).or_else(|slip| self.first_fit().map_err(|other| further(slip, other)))
            }
            (None, Assumed::Any, _) => self.first_fit(),
            _ => self.guess(remarks),
        }
    }

    /// The first variant in which the game is legal; or else the slip in the one that got furthest.
    fn first_fit(&self) -> Result<Replayed, Slip<'a>> {
        let mut variants = self.family.variants();
        let cells = self.start.as_ref().map(|start| start.chars().filter(|c| !c.is_whitespace()).count());
        let first = match cells {
            Some(cells) => variants.by_ref().min_by_key(|variant| variant.board_size.map(|n| cells.abs_diff(n * n))),
            None => variants.next(),
        };
        variants.fold(self.replay(first.unwrap_or(Variant::standard())), |replayed, variant| {
            replayed.or_else(|slip| self.replay(variant).map_err(|other| further(slip, other)))
        })
    }

    /// The moves tell boards of different sizes apart, but not different rules for one board.
    fn guess(&self, remarks: &mut Vec<Remark>) -> Result<Replayed, Slip<'a>> {
        let replayed = self.first_fit()?;
        let chosen = replayed.0.variant();
        for rival in self.family.variants().filter(|&other| other != chosen && other.board_size == chosen.board_size) {
            let Ok((game, _)) = self.replay(rival) else { continue };
            let ([a, b], [c, d], one, other) = (replayed.0.score(), game.score(), chosen.name, rival.name);
            if [a, b] != [c, d] {
                let scores = format!("it ends {a}-{b} in {one} and {c}-{d} in {other}");
                return Err(anyhow!("the file does not say which rules, and {scores}; choose with --variant").into());
            }
            remarks.push(Remark::Once(format!("read as {one}; if it is {other}, give --variant {other}")));
        }
        Ok(replayed)
    }

    fn replay(&self, variant: &'static Variant) -> Result<Replayed, Slip<'a>> {
        let mut game =
            self.start.as_ref().map_or_else(|| Ok(Game::new(variant)), |at| Game::from_position(variant, at))?;
        let mut lengths = Vec::with_capacity(self.moves.len() + 1);
        lengths.push(0);
        let has_lost_case = self.family == Family::Oware && has_lost_case(&self.moves);
        for written in &self.moves {
            if self.may_overrun && game.is_over() {
                break;
            }
            let played = play(&mut game, written, has_lost_case);
            played.map_err(|error| Slip { error, at: written.at, move_number: Some(lengths.len()) })?;
            lengths.push(game.history().len());
        }
        match self.garbled {
            None => Ok((game, lengths)),
            Some(text) => {
                let error = anyhow!("{} is not a move of {}", quote(text), variant.name);
                Err(Slip { error, at: Some(text), move_number: Some(lengths.len()) })
            }
        }
    }
}

/// A pit's case tells its side, which shows up a missing move, unless all are in one case.
fn has_lost_case(moves: &[Written]) -> bool {
    let is_upper = |written: &Written| written.name.starts_with(|c: char| c.is_ascii_uppercase());
    moves.iter().all(|written| written.name.len() == 1 && is_upper(written) == is_upper(&moves[0]))
}

/// Plays moves as far as they are legal, and gives their number.
pub fn reach(game: &mut Game, moves: &[Written]) -> usize {
    let has_lost_case = has_lost_case(moves);
    moves.iter().take_while(|written| play(game, written, has_lost_case).is_ok()).count()
}

fn play(game: &mut Game, written: &Written, has_lost_case: bool) -> Result<()> {
    match written.name {
        PASS if game.is_over() => Ok(()),
        name if !has_lost_case => game.play(written.side, name),
        name if game.mover() == Side::First => game.play(None, &name.to_ascii_uppercase()),
        name => game.play(None, &name.to_ascii_lowercase()),
    }
}

/// The error is a warning: a game that was played out is scored by its moves.
fn take_result(record: &mut Record, Stated { winner, reason }: Stated) -> Result<()> {
    let Some(outcome) = record.game().outcome() else {
        record.decide(Decision::new(winner, if winner.is_some() { reason } else { STATED }));
        return Ok(());
    };
    if outcome.winner != winner {
        let [first, second] = record.game().score();
        let said = winner.map_or("a draw".to_owned(), |side| format!("a win for {}", record.variant().side_name(side)));
        bail!("left out the stated result, {said}, as the moves end {first}-{second}");
    }
    Ok(())
}

fn further<'a>(one: Slip<'a>, other: Slip<'a>) -> Slip<'a> {
    if other.move_number > one.move_number { other } else { one }
}
