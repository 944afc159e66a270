//! Dates in each format's own form. A record keeps a date as its file spelled it.

use std::borrow::Cow;

use crate::record::model::Format;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A year, and the month and the day as far as they are known.
struct Date(u32, Option<u32>, Option<u32>);

impl Date {
    /// `None` unless it has just one reading, which `01/02/2024` has not.
    fn of(text: &str) -> Option<Self> {
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '?';
        let mut parts = text.split(|c| !is_part(c)).filter(|part| !part.is_empty());
        let [one, two, three] = [(); 3].map(|()| parts.next().unwrap_or("?"));
        // What follows the digits is an ordinal's ending, or ISO's `T` and the hour.
        let number = |part: &str| part[..part.bytes().take_while(u8::is_ascii_digit).count()].parse::<u32>().ok();
        let year = |part: &str| part.parse().ok().filter(|_| part.len() == 4);
        let named = |part: &str| (1..).zip(MONTHS).find(|(_, name)| part.to_ascii_lowercase().starts_with(name));
        let named = |part: &str| named(part).map(|(month, _)| month);
        let date = match (year(one), year(two), year(three)) {
            (Some(year), ..) if two.starts_with('?') => Self(year, None, None),
            (Some(year), ..) => Self(year, Some(named(two).or(number(two))?), number(three)),
            (_, Some(year), _) => Self(year, Some(named(one).or(number(one))?), None),
            (.., Some(year)) => match (named(one), named(two), number(one), number(two)) {
                (month @ Some(_), _, _, day) | (_, month @ Some(_), day, _) => Self(year, month, day),
                (.., Some(day), Some(month)) if day > 12 || day == month => Self(year, Some(month), Some(day)),
                (.., Some(month), Some(day @ 13..)) => Self(year, Some(month), Some(day)),
                _ => return None,
            },
            _ => one
                .parse()
                .ok()
                .filter(|_| one.len() == 8)
                .map(|n: u32| Self(n / 10_000, Some(n / 100 % 100), Some(n % 100)))?,
        };
        let is_within = |part: Option<u32>, last: u32| part.is_none_or(|part| (1..=last).contains(&part));
        (is_within(date.1, 12) && is_within(date.2, 31)).then_some(date)
    }

    fn joined(&self, gap: char) -> String {
        let known = [self.1, self.2].into_iter().flatten();
        known.fold(format!("{:04}", self.0), |text, part| format!("{text}{gap}{part:02}"))
    }
}

/// `2020.01.02`, or `2020.??.??`.
pub fn for_pgn(text: &str) -> Cow<'_, str> {
    Date::of(text).map_or(text.into(), |date| {
        let joined = date.joined('.');
        (joined.clone() + &"????.??.??"[joined.len()..]).into()
    })
}

/// `2020-01-02`, or `2020`. Further days may follow a comma.
pub fn for_sgf(text: &str) -> Cow<'_, str> {
    shortened(text, '-', ',')
}

/// `2020.01.02`. The time of day may follow a low line.
pub fn for_ggf(text: &str) -> Cow<'_, str> {
    shortened(text, '.', '_')
}

/// Whether `format` drops what follows the day: the time, or further days.
pub fn is_cut(text: &str, format: Format) -> bool {
    let written = || match format {
        Format::Sgf => for_sgf(text),
        Format::Ggf => for_ggf(text),
        _ => for_pgn(text),
    };
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).count() > 3 && written() != text
}

fn shortened(text: &str, gap: char, before_more: char) -> Cow<'_, str> {
    let is_own = |date: &String| text.strip_prefix(date).is_some_and(|more| more.starts_with(before_more));
    Date::of(text).map(|date| date.joined(gap)).filter(|date| !is_own(date)).map_or(text.into(), Cow::Owned)
}
