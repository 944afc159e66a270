//! A game as a parser has read it, and the replay that checks its moves, chooses its variant and makes a record.

use anyhow::{Result, anyhow, bail};

use super::MAX_MOVES;
use super::error::{Notice, ReadError};
use super::variations::{self, Annotation, AnnotationKind, MAIN_LINE, ParsedVariation};
use crate::engine::{Game, VARIANTS, Variant};
use crate::record::model::{Decision, Details, MoveStats, Record, STATED, Tag};
use crate::record::notation::moves::{Family, PASS, ParsedMove};
use crate::record::notation::result_text::StatedResult;
use crate::record::notation::time::parse_decimal;
use crate::rules::Side;
use crate::support::text::{pluralise, quote};

/// Which variant to assume for a game whose file does not name one.
#[derive(Clone, Copy)]
pub enum VariantHint {
    /// The variant is guessed from the moves. It is an error if two variants fit and give different scores.
    Nothing,
    /// The user has named the variant.
    Given(&'static Variant),
    /// This variant is used if the moves are legal in it. Otherwise the variant is guessed.
    Preferred(&'static Variant),
    /// The first variant that fits is used.
    Any,
}

impl From<Option<&'static Variant>> for VariantHint {
    fn from(given: Option<&'static Variant>) -> Self {
        given.map_or(Self::Nothing, Self::Given)
    }
}

/// What a parser has read of one game. Nothing in it has been checked against the rules yet.
pub struct ParsedGame<'a> {
    pub family: Family,
    /// The variant that the file names.
    pub stated_variant: Option<&'static Variant>,
    /// The variant that the format is mostly used for.
    pub default_variant: Option<&'static Variant>,
    pub start: Option<String>,
    /// The main line.
    pub moves: Vec<ParsedMove<'a>>,
    /// Text after the moves that should be another move, but is not. It is reported unless an earlier move is illegal.
    pub unreadable_move: Option<&'a str>,
    /// Whether moves after the end of the game are dropped with a warning. Otherwise they are an error.
    pub may_overrun: bool,
    /// Line number `n` is at index `n - 1`, since line 0 is the main line.
    pub variations: Vec<ParsedVariation<'a>>,
    pub result: Option<StatedResult>,
    /// What was left out, or could be read in another way.
    pub warnings: Vec<ReadError<'a>>,
    pub annotations: Vec<Annotation>,
    /// The result as the file spells it. The record keeps this tag if it is true and differs from our own spelling.
    pub result_tag: Option<Tag>,
    pub details: Details,
}

/// The main line, played out under the rules of one variant.
struct Replay {
    game: Game,
    /// `plies[n]` is the ply after `n` of the file's moves. It can exceed `n`, since files may leave out passes.
    plies: Vec<usize>,
}

impl<'a> ParsedGame<'a> {
    pub fn new(family: Family) -> Self {
        Self {
            family,
            stated_variant: None,
            default_variant: None,
            start: None,
            moves: Vec::with_capacity(64),
            unreadable_move: None,
            may_overrun: false,
            variations: Vec::new(),
            result: None,
            warnings: Vec::new(),
            annotations: Vec::new(),
            result_tag: None,
            details: Details::default(),
        }
    }

    /// Plays `moves` in the first variant of the family in which they are all legal.
    pub fn try_moves(family: Family, start: Option<&str>, moves: &[ParsedMove<'a>]) -> Option<Game> {
        if moves.len() > MAX_MOVES {
            return None;
        }
        let parsed = Self { start: start.map(str::to_owned), moves: moves.to_vec(), ..Self::new(family) };
        parsed.replay_first_fit().ok().map(|replay| replay.game)
    }

    pub fn moves_of(&mut self, line: usize) -> &mut Vec<ParsedMove<'a>> {
        if line == MAIN_LINE { &mut self.moves } else { &mut self.variations[line - 1].moves }
    }

    /// Begins a variation that leaves `parent_line` after `after` of its moves. Returns the new line's number.
    pub fn begin_variation(&mut self, parent_line: usize, after: usize) -> usize {
        self.variations.push(ParsedVariation { parent_line, after, moves: Vec::new() });
        self.variations.len()
    }

    /// Adds an annotation after the moves that a line has so far.
    pub fn annotate(&mut self, line: usize, kind: AnnotationKind) {
        let after = self.moves_of(line).len();
        self.annotations.push(Annotation { line, after, kind });
    }

    pub fn add_comment(&mut self, line: usize, text: String) {
        self.annotate(line, AnnotationKind::Comment(text));
    }

    /// Sets the value or the time of a line's last move.
    pub fn add_stats(&mut self, line: usize, value: Option<f64>, seconds: Option<f64>) {
        if !self.moves_of(line).is_empty() && (value.is_some() || seconds.is_some()) {
            self.annotate(line, AnnotationKind::Stats(MoveStats { value, seconds, ..MoveStats::NONE }));
        }
    }

    /// No variant has a komi, so it is kept as a tag and does not count in the score.
    pub fn warn_of_komi(&mut self, komi: &str) {
        if parse_decimal(komi).is_some_and(|komi| komi != 0.0) {
            let warning = anyhow!("left out the komi of {} from the score, which counts the discs alone", komi.trim());
            self.warnings.push(warning.into());
        }
    }

    /// Checks the game against the rules. An illegal move is an error in the main line, and a warning in a variation.
    pub fn into_record(mut self, hint: VariantHint, notices: &mut Vec<Notice<'a>>) -> Result<Record, ReadError<'a>> {
        if self.moves.len() > MAX_MOVES {
            return Err(anyhow!("the game has more than {MAX_MOVES} moves").into());
        }
        let mut replay = self.replay_in_best_variant(hint, notices)?;
        let moves_played = replay.plies.len() - 1;
        if moves_played < self.moves.len() {
            self.drop_overrun(&mut replay);
        }
        self.details.given = self.details.given.min(replay.game.history().len());
        let ignores_case = self.ignores_case();
        let mut record = Record::with_details(replay.game, self.details);

        match self.result.map_or(Ok(()), |result| apply_result(&mut record, result)) {
            Ok(()) => {
                let result_tag = self.result_tag.filter(|tag| tag.format.is_worth_keeping(&tag.value, &record));
                record.details.tags.extend(result_tag);
            }
            Err(warning) => {
                self.warnings.push(warning.into());
                record.details.unread.push("a result against its moves");
            }
        }

        let play = |game: &mut Game, parsed_move: &ParsedMove| play(game, parsed_move, ignores_case);
        let errors = variations::attach(&mut record, replay.plies, &self.variations, self.annotations, play);
        let count = errors.len();
        if let Some(first) = errors.into_iter().next() {
            let error = first.error.context(format!("left out the rest of {}", pluralise(count, "variation")));
            self.warnings.push(ReadError { error, ..first });
            record.details.unread.push("unreadable variations");
        }
        notices.extend(self.warnings.into_iter().map(Notice::OnThisGame));
        Ok(record)
    }

    /// Handles a game that went on after our rules end it. If the file states another winner than our rules give,
    /// the last move is dropped too. The game is then not over, so the stated result can stand.
    fn drop_overrun(&mut self, replay: &mut Replay) {
        let over_after = replay.plies.len() - 1;
        let winner = replay.game.outcome().map(|outcome| outcome.winner);
        if over_after > 0 && self.result.is_some_and(|result| Some(result.winner) != winner) {
            replay.plies.pop();
            replay.game.pop();
        }
        let dropped = pluralise(self.moves.len() + 1 - replay.plies.len(), "move");
        self.warnings.push(anyhow!("the game is over after move {over_after}; left out {dropped}").into());
        self.details.unread.push("moves after the end");
    }

    /// The variant is the first of these that exists: the one that the file names, the one that the user names,
    /// the format's default, and one that the moves fit.
    fn replay_in_best_variant(&self, hint: VariantHint, notices: &mut Vec<Notice>) -> Result<Replay, ReadError<'a>> {
        let is_of_family = |variant| Family::of(variant) == Some(self.family);
        let given = match hint {
            VariantHint::Given(variant) if is_of_family(variant) => Some(variant),
            _ => None,
        };
        if let Some(stated) = self.stated_variant
            && given.is_some_and(|given| given != stated)
        {
            notices.push(Notice::OncePerFile(format!("the file says {}, so --variant is not used", stated.name)));
        }
        if let Some(variant) = self.stated_variant.or(given).or(self.default_variant) {
            return self.replay(variant);
        }
        match hint {
            VariantHint::Preferred(preferred) if is_of_family(preferred) => self.replay(preferred).or_else(|error| {
                let replay = self.replay_first_fit().map_err(|other| later_error(error, other))?;
                self.check_rivals(replay, hint, notices)
            }),
            VariantHint::Any => self.replay_first_fit(),
            _ => self.check_rivals(self.replay_first_fit()?, hint, notices),
        }
    }

    /// Replays in the first variant in which the game is legal. Failing that, the error is the one at the latest move.
    fn replay_first_fit(&self) -> Result<Replay, ReadError<'a>> {
        let mut variants = self.family.variants();
        if let Some(start) = &self.start {
            // A start position has the size of its board, so only the variant nearest in size is tried.
            let cells = start.chars().filter(|c| !c.is_whitespace()).count();
            let nearest = variants.min_by_key(|variant| variant.board_size.map(|size| cells.abs_diff(size * size)));
            return self.replay(nearest.unwrap_or(Variant::standard()));
        }
        let first = self.replay(variants.next().unwrap_or(Variant::standard()));
        variants.fold(first, |replay, variant| {
            replay.or_else(|error| self.replay(variant).map_err(|other| later_error(error, other)))
        })
    }

    /// The moves tell boards of different sizes apart, but they may be legal under several rules for the same board.
    fn check_rivals(
        &self,
        replay: Replay,
        hint: VariantHint,
        notices: &mut Vec<Notice>,
    ) -> Result<Replay, ReadError<'a>> {
        let chosen = replay.game.variant();
        // A session has no command line. Its client can ask the user, and may offer Kalah too.
        let is_in_session = matches!(hint, VariantHint::Preferred(_));
        if is_in_session && self.family == Family::Oware {
            let fits = |&variant: &&'static Variant| variant.sides == chosen.sides && self.replay(variant).is_ok();
            notices.push(Notice::CouldBe(VARIANTS.iter().filter(fits).collect()));
        }
        for rival in self.family.variants().filter(|&other| other != chosen && other.board_size == chosen.board_size) {
            let Ok(rival_replay) = self.replay(rival) else { continue };
            let (score, rival_score) = (replay.game.score(), rival_replay.game.score());
            let (name, rival_name) = (chosen.name, rival.name);
            if score != rival_score {
                let [score, rival_score] = [score, rival_score].map(|[first, second]| format!("{first}-{second}"));
                let scores = format!("it ends {score} in {name} and {rival_score} in {rival_name}");
                let advice = if is_in_session { "start a game of one of them first" } else { "choose with --variant" };
                return Err(anyhow!("the file does not say which rules, and {scores}; {advice}").into());
            }
            let notice = if is_in_session {
                format!("read as {name}, though it may be {rival_name}")
            } else {
                format!("read as {name}; if it is {rival_name}, give --variant {rival_name}")
            };
            notices.push(Notice::OncePerFile(notice));
        }
        Ok(replay)
    }

    fn replay(&self, variant: &'static Variant) -> Result<Replay, ReadError<'a>> {
        let mut game = match &self.start {
            Some(position) => Game::from_position(variant, position)?,
            None => Game::new(variant),
        };
        let mut plies = Vec::with_capacity(self.moves.len() + 1);
        plies.push(0);
        let ignores_case = self.ignores_case();
        for parsed_move in &self.moves {
            if self.may_overrun && game.is_over() {
                break;
            }
            if let Err(error) = play(&mut game, parsed_move, ignores_case) {
                return Err(ReadError { error, at: parsed_move.at, move_number: Some(plies.len()) });
            }
            plies.push(game.history().len());
        }
        if let Some(text) = self.unreadable_move {
            let error = anyhow!("{} is not a move of {}", quote(text), variant.game);
            return Err(ReadError { error, at: Some(text), move_number: Some(plies.len()) });
        }
        Ok(Replay { game, plies })
    }

    fn ignores_case(&self) -> bool {
        self.family == Family::Oware && are_pits_in_one_case(&self.moves)
    }
}

/// South's pits are capitals and North's are small letters, so the case reveals a missing move. If a file has all
/// pits in one case, the case carries no meaning and is ignored.
fn are_pits_in_one_case(moves: &[ParsedMove]) -> bool {
    let is_upper = |pit: &ParsedMove| pit.name.starts_with(|c: char| c.is_ascii_uppercase());
    moves.iter().all(|pit| pit.name.len() == 1 && is_upper(pit) == is_upper(&moves[0]))
}

/// Plays moves for as long as they are legal, and returns how many were played.
pub fn play_while_legal(game: &mut Game, moves: &[ParsedMove]) -> usize {
    let ignores_case = are_pits_in_one_case(moves);
    moves.iter().take_while(|parsed_move| play(game, parsed_move, ignores_case).is_ok()).count()
}

fn play(game: &mut Game, parsed_move: &ParsedMove, ignores_case: bool) -> Result<()> {
    match parsed_move.name {
        PASS if game.is_over() => Ok(()),
        name if !ignores_case => game.play(parsed_move.side, name),
        name if game.mover() == Side::First => game.play(None, &name.to_ascii_uppercase()),
        name => game.play(None, &name.to_ascii_lowercase()),
    }
}

/// Gives an unfinished game its stated result. A game that was played out is scored by its moves, and the error
/// says that they contradict the stated result.
fn apply_result(record: &mut Record, StatedResult { winner, reason }: StatedResult) -> Result<()> {
    let Some(outcome) = record.game().outcome() else {
        record.decide(Decision::new(winner, if winner.is_some() { reason } else { STATED }));
        return Ok(());
    };
    if outcome.winner != winner {
        let [first, second] = record.game().score();
        let stated =
            winner.map_or("a draw".to_owned(), |side| format!("a win for {}", record.variant().side_name(side)));
        bail!("left out the stated result, {stated}, as the moves end {first}-{second}");
    }
    Ok(())
}

fn later_error<'a>(one: ReadError<'a>, other: ReadError<'a>) -> ReadError<'a> {
    if other.move_number > one.move_number { other } else { one }
}
