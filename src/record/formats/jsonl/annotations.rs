//! What a line of JSON holds beside the main line's moves: variations, notes, and other formats' tags.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::GameRecord;
use crate::record::model::{Decision, Format, NodeId, ROOT, Record, Tag, Thinking, Thought};
use crate::record::notation::moves::Written;
use crate::record::parsing::variations::{self, Annotation, Branch, MAIN, Note};

/// The game's tags from other formats: `[format, name, value]`.
const TAGS: &str = "tags";
/// The tags of a line's moves: `[ply, format, name, value]`.
const MOVE_TAGS: &str = "move_tags";
/// Where a line was resigned or lost, other than at the game's end: `[ply, "black resign"]`.
const RESULTS: &str = "line_results";
/// The name under which unknown keys of `thinking` are kept.
const THINKING: &str = "thinking";

/// A line that leaves an earlier one. Its plies count from the start of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredVariation {
    /// 0 is the main line, and the variations count from 1.
    line: usize,
    /// How many moves it shares with that line.
    ply: usize,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<(usize, String)>,
    #[serde(default, skip_serializing_if = "Thinking::is_empty")]
    thinking: Thinking,
    #[serde(flatten)]
    other: Map<String, Value>,
}

pub fn store(record: &Record, stored: &mut GameRecord) {
    let mut foreign = Vec::new();
    for Tag { format, name, value } in &record.details.tags {
        match (format, serde_json::from_str(value)) {
            (Format::Jsonl, Ok(Value::Object(other))) if name == THINKING => stored.thinking.other = other,
            (Format::Jsonl, Ok(value)) => _ = stored.other.insert(name.clone(), value),
            _ => foreign.push(json!([format.name(), name, value])),
        }
    }
    insert_list(TAGS, foreign, &mut stored.other);
    store_notes(record, ROOT, &mut stored.other);

    let (tree, mut firsts, mut line) = (record.tree(), vec![ROOT], MAIN);
    while let Some(&start) = firsts.get(line) {
        for first in record.line_from(start).flat_map(|node| record.variations_after(node)) {
            let moves = record.variant().move_names(record.line_from(first).map(|node| tree.mv(node)));
            let (comments, thinking, mut other) =
                (record.comments_from(first), record.thinking_from(first), Map::new());
            store_notes(record, first, &mut other);
            stored.variations.push(StoredVariation {
                line,
                ply: tree.ply(first) - 1,
                moves,
                comments,
                thinking,
                other,
            });
            firsts.push(first);
        }
        line += 1;
    }
}

fn store_notes(record: &Record, first: NodeId, keys: &mut Map<String, Value>) {
    let (mut tags, mut results) = (Vec::new(), Vec::new());
    for node in record.line_from(first) {
        let (notes, ply) = (record.tree().notes(node), record.tree().ply(node));
        for Tag { format, name, value } in &notes.tags {
            // An unknown key of a variation is kept with its first move.
            let is_key = *format == Format::Jsonl && node == first && first != ROOT && !is_variation_key(name);
            match serde_json::from_str(value).ok().filter(|_| is_key) {
                Some(value) => _ = keys.insert(name.clone(), value),
                None => tags.push(json!([ply, format.name(), name, value])),
            }
        }
        if let Some(decision) = notes.decision.as_ref().filter(|_| node != record.end()) {
            results.push(json!([ply, decision.as_note(record.variant())]));
        }
    }
    insert_list(MOVE_TAGS, tags, keys);
    insert_list(RESULTS, results, keys);
}

fn is_variation_key(name: &str) -> bool {
    ["line", "ply", "moves", "comments", THINKING].contains(&name)
}

fn insert_list(key: &str, list: Vec<Value>, keys: &mut Map<String, Value>) {
    if !list.is_empty() {
        keys.insert(key.to_owned(), list.into());
    }
}

/// Takes one of our lists from among the keys. A key of that name and another shape is somebody else's, and stays.
fn take_list<Row: for<'a> Deserialize<'a>, T>(
    key: &str,
    keys: &mut Map<String, Value>,
    read: impl Fn(Row) -> Option<T>,
) -> Vec<T> {
    let rows = keys.get(key).and_then(|value| Vec::<Row>::deserialize(value).ok()).filter(|rows| !rows.is_empty());
    let list: Option<Vec<T>> = rows.and_then(|rows| rows.into_iter().map(read).collect());
    list.inspect(|_| _ = keys.shift_remove(key)).unwrap_or_default()
}

fn as_tags(keys: Map<String, Value>) -> impl Iterator<Item = Tag> {
    keys.into_iter().map(|(name, value)| Tag { format: Format::Jsonl, name, value: value.to_string() })
}

/// The unknown keys of `thinking`.
fn as_tag(thinking: &Thinking) -> Option<Tag> {
    let text = || Value::Object(thinking.other.clone()).to_string();
    (!thinking.other.is_empty()).then(|| Tag::new(Format::Jsonl, THINKING, text()))
}

/// A line's notes, each with its ply. The line has `length` moves after `start`.
fn notes_of(
    (start, length): (usize, usize),
    comments: Vec<(usize, String)>,
    thinking: &Thinking,
    keys: &mut Map<String, Value>,
) -> Vec<(usize, Note)> {
    let mut notes: Vec<_> = comments.into_iter().map(|(ply, text)| (ply, Note::Comment(text))).collect();
    let thoughts = (0..length).map(|index| (start + index + 1, thinking.get(index)));
    notes.extend(thoughts.filter(|(_, thought)| *thought != Thought::NONE).map(|(ply, it)| (ply, Note::Thought(it))));
    notes.extend(take_list(MOVE_TAGS, keys, |(ply, format, name, value): (usize, String, String, String)| {
        Some((ply, Note::Tag(Tag { format: Format::named(&format).ok()?.for_tags(), name, value })))
    }));
    notes.extend(take_list(RESULTS, keys, |(ply, note): (usize, String)| {
        Some((ply, Note::Decision(Box::new(Decision::of_note(&note)?))))
    }));
    notes
}

/// Unlike other programs' variations, ours must be right to their ends.
pub fn restore(stored: GameRecord, record: &mut Record) -> Result<()> {
    let GameRecord { comments, thinking, mut variations, mut other, .. } = stored;
    let mut spans = vec![(0, record.ply())];
    let mut notes = vec![notes_of(spans[MAIN], comments, &thinking, &mut other)];
    record.details.tags = take_list(TAGS, &mut other, |(format, name, value): (String, String, String)| {
        let format = Format::named(&format).ok().filter(|&format| format != Format::Jsonl)?;
        Some(Tag { format: format.for_tags(), name, value })
    });
    record.details.tags.extend(as_tags(other).chain(as_tag(&thinking)));

    let mut branches = Vec::new();
    for StoredVariation { line, ply, moves, comments, thinking, other } in &mut variations {
        let (line, ply, number) = (*line, *ply, spans.len());
        let after = spans.get(line).and_then(|&(start, length)| ply.checked_sub(start).filter(|&it| it <= length));
        let after = after.with_context(|| format!("variation {number}: no earlier line {line} has a ply {ply}"))?;
        spans.push((ply, moves.len()));
        let mut own = notes_of(spans[number], std::mem::take(comments), thinking, other);
        own.extend(as_tags(std::mem::take(other)).chain(as_tag(thinking)).map(|tag| (ply + 1, Note::Tag(tag))));
        notes.push(own);
        let moves = moves.iter().map(|name| Written { side: None, name, at: None }).collect();
        branches.push(Branch { line, after, moves });
    }
    let mut annotations = Vec::new();
    for (line, (notes, (start, length))) in notes.into_iter().zip(spans).enumerate() {
        let after = |ply: usize| ply.saturating_sub(start).min(length);
        annotations.extend(notes.into_iter().map(|(ply, note)| Annotation { line, after: after(ply), note }));
    }
    let lengths = (0..=record.ply()).collect();
    let slips =
        variations::graft(record, lengths, &branches, annotations, |game, written| game.play(None, written.name));
    slips.into_iter().next().map_or(Ok(()), |slip| Err(slip.error.context("in a variation")))
}
