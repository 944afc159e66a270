//! Times and decimal numbers, as the formats write them.

use std::fmt::Write;

use crate::record::model::in_microseconds;

/// `[[HOURS:]MINUTES:]SECONDS`, with a decimal point or comma.
pub fn parse_seconds(text: &str) -> Option<f64> {
    // Nearly every move takes less than a minute, and parsing its two zeros would triple the work.
    let text = text.strip_prefix("0:00:").unwrap_or(text);
    let add = |total: f64, field: &str| Some(total * 60.0 + parse_decimal(field)?);
    text.split(':').try_fold(0.0, add).filter(|seconds| (0.0..1e8).contains(seconds)).map(in_microseconds)
}

/// A finite number, with a decimal point or comma.
pub fn parse_decimal(text: &str) -> Option<f64> {
    let text = text.trim_ascii();
    if text.is_empty() {
        return None;
    }
    let number: f64 = text.parse().or_else(|_| text.replace(',', ".").parse()).ok()?;
    number.is_finite().then_some(number)
}

/// Writes `61.5`, or with `is_clock` `0:01:01.5`. It works in integers, since formatting a float is much slower.
pub fn write_seconds(seconds: f64, is_clock: bool, out: &mut String) {
    let microseconds = (seconds * 1e6 + 0.5) as u64;
    let (whole, mut fraction) = (microseconds / 1_000_000, microseconds % 1_000_000);
    let digit = |number: u64| char::from(b'0' + number as u8);
    match (is_clock, whole) {
        (true, ..60) => {
            out.push_str("0:00:");
            out.extend([whole / 10, whole % 10].map(digit));
        }
        (true, _) => _ = write!(out, "{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
        (false, ..10) => out.push(digit(whole)),
        (false, _) => _ = write!(out, "{whole}"),
    }
    if fraction > 0 {
        out.push('.');
    }
    while fraction > 0 {
        out.push(digit(fraction / 100_000));
        fraction = fraction % 100_000 * 10;
    }
}
