//! Results as the formats spell them, for reading and for writing.

use std::cmp::Ordering;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{one_of, space0, u8 as number};
use nom::combinator::{all_consuming, value};
use nom::{IResult, Parser};

use crate::record::model::{ADJUDICATED, Format, RESIGN, Record, STATED, TIME};
use crate::rules::Side;

/// The result that a file states. It is used only if the moves stop before the end of the game.
#[derive(Clone, Copy)]
pub struct StatedResult {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: &'static str,
}

impl StatedResult {
    pub fn won_by(winner: Option<Side>) -> Self {
        Self { winner, reason: STATED }
    }

    /// `47-17`, `1-0` or `1/2-1/2`, with the first player's score first. `0-0` states no result.
    pub fn of_score(text: &str) -> Option<Self> {
        let points = || alt((value(1, alt((tag("1/2"), tag("½"), tag("0.5")))), number));
        let score: IResult<&str, _> =
            all_consuming((points(), space0, one_of("-–:"), space0, points())).parse(text.trim());
        let (_, (first, _, _, _, second)) = score.ok()?;
        (first.max(second) > 0).then(|| Self::won_by(Side::leading([first, second])))
    }

    /// SGF's `B+12`, `W+Resign`, `B+T`, `0` or `Draw`; or a score such as `1-0`, which PlayStrategy writes there.
    pub fn of_sgf(text: &str) -> Option<Self> {
        let Some((side, how)) = text.trim().split_once('+') else {
            let is_draw = ["0", "draw"].iter().any(|draw| draw.eq_ignore_ascii_case(text.trim()));
            return if is_draw { Some(Self::won_by(None)) } else { Self::of_score(text) };
        };
        let winner = Side::BOTH.into_iter().find(|winner| side.eq_ignore_ascii_case(["B", "W"][winner.index()]))?;
        Some(Self { winner: Some(winner), reason: reason_by_initial(how) })
    }

    /// GGF's lead for Black, as in `-64.000:r`.
    pub fn of_ggf(text: &str) -> Option<Self> {
        let (lead, how) = text.split_once(':').unwrap_or((text, ""));
        let winner = match lead.trim().replace(',', ".").parse::<f64>().ok()?.partial_cmp(&0.0)? {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        Some(Self { winner, reason: reason_by_initial(how) })
    }

    /// If the result has no reason yet, takes one from words such as `Time forfeit` or `White resigns`.
    pub fn explained_by(self, words: &str) -> Self {
        let words = words.trim().to_lowercase();
        let phrases = ["on time", "out of time", "time forfeit", "timeout", "timeup", "time out", "timed out"];
        match self.reason {
            STATED if words.contains(RESIGN) => Self { reason: RESIGN, ..self },
            STATED if words == TIME || phrases.iter().any(|phrase| words.contains(phrase)) => {
                Self { reason: TIME, ..self }
            }
            _ => self,
        }
    }
}

/// The reason in an ending such as `Resign`, `r`, `Time` or `t`.
fn reason_by_initial(how: &str) -> &'static str {
    match how.trim().bytes().next() {
        Some(b'r' | b'R') => RESIGN,
        Some(b't' | b'T') => TIME,
        _ => STATED,
    }
}

impl Format {
    fn read_result(self, text: &str) -> Option<StatedResult> {
        match self {
            Self::Sgf | Self::Ggf => StatedResult::of_sgf(text).or_else(|| StatedResult::of_ggf(text)),
            _ => StatedResult::of_score(text),
        }
    }

    fn result_text_of(self, record: &Record) -> Option<String> {
        match self {
            Self::Sgf => sgf_result(record),
            Self::Ggf => Some(ggf_result(record)),
            _ => Some(pgn_result(record)),
        }
    }

    /// Whether a file's own spelling of the result should be kept, to be written instead of ours.
    pub(crate) fn is_worth_keeping(self, words: &str, record: &Record) -> bool {
        let is_placeholder = words.chars().all(|c| "?*-. ".contains(c));
        let has_score = words.contains(|c: char| c.is_ascii_digit()) && !["1-0", "0-1", "1/2-1/2"].contains(&words);
        // A game that was played out gets its score from its moves.
        let is_redundant = has_score && record.game().is_over();
        !is_placeholder && !is_redundant && self.result_text_of(record).as_deref() != Some(words)
    }

    /// The value to write in the result tag: the original file's spelling if it names the right winner, or else ours.
    pub(crate) fn result(self, record: &Record) -> Option<String> {
        let name = if self.tag_format() == Self::Pgn { "Result" } else { "RE" };
        let is_true = |words: &&String| self.read_result(words).map(|stated| stated.winner) == record.winner();
        let kept = record.details.tags.iter().find(|tag| tag.is(self, name)).map(|tag| &tag.value);
        kept.filter(is_true).cloned().or_else(|| self.result_text_of(record))
    }
}

/// The score, such as `47-17`, or `1-0` for a decision. As in the WTHOR base, empty squares count for the winner.
fn pgn_result(record: &Record) -> String {
    if let Some(decision) = record.decision() {
        return decision.winner.map_or("1/2-1/2", |side| ["1-0", "0-1"][side.index()]).to_owned();
    }
    let game = record.final_game();
    let Some(outcome) = game.outcome() else { return "*".to_owned() };
    let [first, second] = if game.variant().board_size.is_some() {
        let top = u32::from(game.variant().max_score);
        outcome.winner.unwrap_or(Side::First).orient([(top + outcome.margin) / 2, (top - outcome.margin) / 2])
    } else {
        game.score().map(u32::from)
    };
    format!("{first}-{second}")
}

fn sgf_result(record: &Record) -> Option<String> {
    let (winner, how) = match record.decision() {
        None => record.final_game().outcome().map(|outcome| (outcome.winner, outcome.margin.to_string()))?,
        Some(decision) => {
            let how = match decision.reason.as_str() {
                TIME => "T",
                RESIGN => "R",
                ADJUDICATED | STATED => "",
                _ => "F",
            };
            (decision.winner, how.to_owned())
        }
    };
    Some(winner.map_or("0".to_owned(), |side| format!("{}+{how}", ["B", "W"][side.index()])))
}

/// Black's lead. The winner of a game that was not played out gets the maximum score.
fn ggf_result(record: &Record) -> String {
    let sign = |winner: Option<Side>| if winner == Some(Side::Second) { '-' } else { '+' };
    let Some(decision) = record.decision() else {
        let outcome = record.final_game().outcome();
        return outcome.map_or("?".to_owned(), |outcome| format!("{}{}.000", sign(outcome.winner), outcome.margin));
    };
    if decision.winner.is_none() {
        return "+0.000".to_owned();
    }
    let ending = match decision.reason.as_str() {
        TIME => ":t",
        STATED | ADJUDICATED => "",
        _ => ":r",
    };
    format!("{}{}.000{ending}", sign(decision.winner), record.variant().max_score)
}
