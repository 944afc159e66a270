//! The JSON parser's errors, in words for someone who has only saved or pasted the text.

use anyhow::{Error, anyhow};
use serde_json::error::Category;

use crate::support::text::quote;

/// A message quotes this many bytes before the fault.
const EXCERPT_BYTES: usize = 24;

/// Says what is wrong with the text `json`, given the parser's `error` for it.
pub fn explain(error: &serde_json::Error, json: &[u8]) -> Error {
    let message = error.to_string();
    let key_after = |prefix: &str| Some(quote(message.strip_prefix(prefix)?.split('`').next()?));
    if let Some(key) = key_after("missing field `") {
        return anyhow!("the JSON lacks {key}");
    } else if let Some(key) = key_after("duplicate field `") {
        return anyhow!("the JSON has {key} twice");
    }
    let near = excerpt(error, json).map(|text| format!(" near {}", quote(&text))).unwrap_or_default();
    match error.classify() {
        Category::Eof => anyhow!("the JSON is cut short"),
        Category::Data => anyhow!("the JSON has a wrong value{near}"),
        Category::Syntax | Category::Io => anyhow!("the JSON is damaged{near}"),
    }
}

/// The text up to the fault. An error in a value that had been parsed before has no place.
fn excerpt(error: &serde_json::Error, json: &[u8]) -> Option<String> {
    let line = json.split(|&byte| byte == b'\n').nth(error.line().checked_sub(1)?)?;
    let end = error.column().min(line.len());
    let text = String::from_utf8_lossy(&line[end.saturating_sub(EXCERPT_BYTES)..end]);
    let text = text.trim_matches(char::REPLACEMENT_CHARACTER).trim();
    (!text.is_empty()).then(|| text.to_owned())
}
