//! Dates in each format's own form. A record keeps a date as its file spelled it, and the writers convert it.

use std::borrow::Cow;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::record::model::Format;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

struct Date {
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
}

/// The digits that a field begins with. They may be followed by an ordinal's ending, or by ISO's `T` and the hour.
fn leading_number(field: &str) -> Option<u32> {
    let digits = field.bytes().take_while(u8::is_ascii_digit).count();
    field[..digits].parse().ok()
}

fn parse_year(field: &str) -> Option<u32> {
    if field.len() == 4 { field.parse().ok() } else { None }
}

fn month_by_name(field: &str) -> Option<u32> {
    let field = field.to_ascii_lowercase();
    (1..).zip(MONTHS).find(|(_, name)| field.starts_with(name)).map(|(month, _)| month)
}

fn parse_month(field: &str) -> Option<u32> {
    month_by_name(field).or(leading_number(field))
}

/// The month and the day in two fields that may be in either order. `None` if the order cannot be told.
fn month_and_day(first: &str, second: &str) -> Option<(u32, Option<u32>)> {
    if let Some(month) = month_by_name(first) {
        return Some((month, leading_number(second)));
    }
    if let Some(month) = month_by_name(second) {
        return Some((month, leading_number(first)));
    }
    let (first, second) = (leading_number(first)?, leading_number(second)?);
    if first > 12 || first == second {
        Some((second, Some(first)))
    } else if second > 12 {
        Some((first, Some(second)))
    } else {
        None
    }
}

impl Date {
    /// `None` if the text is not a date, or is ambiguous, as `01/02/2024` is.
    fn parse(text: &str) -> Option<Self> {
        let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '?';
        let mut fields = text.split(is_separator).filter(|field| !field.is_empty());
        let [first, second, third] = std::array::from_fn(|_| fields.next().unwrap_or("?"));
        let date = match [first, second, third].map(parse_year) {
            [Some(year), _, _] if second.starts_with('?') => Self { year, month: None, day: None },
            [Some(year), _, _] => Self { year, month: Some(parse_month(second)?), day: leading_number(third) },
            [_, Some(year), _] => Self { year, month: Some(parse_month(first)?), day: None },
            [_, _, Some(year)] => {
                let (month, day) = month_and_day(first, second)?;
                Self { year, month: Some(month), day }
            }
            // `20200102`.
            _ if first.len() == 8 => {
                let digits: u32 = first.parse().ok()?;
                Self { year: digits / 10_000, month: Some(digits / 100 % 100), day: Some(digits % 100) }
            }
            _ => return None,
        };
        let is_in_range = |field: Option<u32>, last: u32| field.is_none_or(|field| (1..=last).contains(&field));
        (is_in_range(date.month, 12) && is_in_range(date.day, 31)).then_some(date)
    }

    /// The fields that are known, from the year on.
    fn joined(&self, separator: char) -> String {
        let known = [self.month, self.day].into_iter().flatten();
        known.fold(format!("{:04}", self.year), |text, field| format!("{text}{separator}{field:02}"))
    }
}

/// A day, a month or a year, as its first and its last day. Each is a year, a month and a day.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    first: [u32; 3],
    last: [u32; 3],
}

impl Period {
    fn of(Date { year, month, day }: Date) -> Self {
        Self {
            first: [year, month.unwrap_or(1), day.unwrap_or(1)],
            last: [year, month.unwrap_or(12), day.unwrap_or(31)],
        }
    }

    /// When a game was played. Of an ambiguous date such as `01/02/2024`, only the year is known.
    pub fn of_game(text: &str) -> Option<Self> {
        let year = || text.split(|c: char| !c.is_ascii_digit()).find_map(parse_year);
        Date::parse(text).or_else(|| Some(Date { year: year()?, month: None, day: None })).map(Self::of)
    }

    /// Whether it ends before `other` begins.
    pub fn is_before(self, other: Self) -> bool {
        self.last < other.first
    }
}

impl FromStr for Period {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Date::parse(text).map(Self::of).context("write a date such as 2024-05-31, 2024-05 or 2024")
    }
}

/// `2020.01.02`, or `2020.??.??`.
pub fn for_pgn(text: &str) -> Cow<'_, str> {
    let Some(date) = Date::parse(text) else { return text.into() };
    let known = date.joined('.');
    let placeholders = &"????.??.??"[known.len()..];
    (known + placeholders).into()
}

/// `2020-01-02`, or `2020`. Further days may follow a comma.
pub fn for_sgf(text: &str) -> Cow<'_, str> {
    reformat(text, '-', ',')
}

/// `2020.01.02`. The time of day may follow an underscore.
pub fn for_ggf(text: &str) -> Cow<'_, str> {
    reformat(text, '.', '_')
}

/// Writes the known fields with `separator`. A text that already has this form keeps a suffix after `suffix_mark`.
fn reformat(text: &str, separator: char, suffix_mark: char) -> Cow<'_, str> {
    let Some(date) = Date::parse(text) else { return text.into() };
    let joined = date.joined(separator);
    let has_valid_suffix = text.strip_prefix(&joined).is_some_and(|suffix| suffix.starts_with(suffix_mark));
    if has_valid_suffix { text.into() } else { joined.into() }
}

/// Whether `format` drops what follows the day: the time, or further days.
pub fn is_truncated(text: &str, format: Format) -> bool {
    let converted = || match format {
        Format::Sgf => for_sgf(text),
        Format::Ggf => for_ggf(text),
        _ => for_pgn(text),
    };
    let fields = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|field| !field.is_empty()).count();
    fields > 3 && converted() != text
}
