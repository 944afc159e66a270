//! The result that a file states. It counts only where the moves stop before the end.

use std::cmp::Ordering;

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{one_of, space0, u8 as number};
use nom::combinator::{all_consuming, value};
use nom::{IResult, Parser};

use crate::rules::Side;

pub const RESIGN: &str = "resign";
pub const TIME: &str = "time";
/// The `reason` where a file gives none.
pub const STATED: &str = "stated";

#[derive(Clone, Copy)]
pub struct Stated {
    /// `None` for a draw.
    pub winner: Option<Side>,
    pub reason: &'static str,
}

impl Stated {
    pub fn won_by(winner: Option<Side>) -> Self {
        Self { winner, reason: STATED }
    }

    /// `47-17`, `1-0` or `1/2-1/2`, the first player first. `0-0` says nothing.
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
        Some(Self { winner: Some(winner), reason: by_initial(how) })
    }

    /// GGF's lead for Black, as in `-64.000:r`.
    pub fn of_ggf(text: &str) -> Option<Self> {
        let (lead, how) = text.split_once(':').unwrap_or((text, ""));
        let winner = match lead.trim().replace(',', ".").parse::<f64>().ok()?.partial_cmp(&0.0)? {
            Ordering::Greater => Some(Side::First),
            Ordering::Less => Some(Side::Second),
            Ordering::Equal => None,
        };
        Some(Self { winner, reason: by_initial(how) })
    }

    /// Takes the reason from words such as `Time forfeit` or `White resigns`, unless it has one.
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

fn by_initial(how: &str) -> &'static str {
    match how.trim().bytes().next() {
        Some(b'r' | b'R') => RESIGN,
        Some(b't' | b'T') => TIME,
        _ => STATED,
    }
}
