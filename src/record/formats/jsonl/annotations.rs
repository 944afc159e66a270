//! What a line of JSON holds besides the main line's moves: variations, notes, and other formats' tags.

use std::ops::Range;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::GameRecord;
use crate::engine::Game;
use crate::record::model::{Decision, Format, MoveStats, NodeId, ROOT, Record, Tag, Thinking};
use crate::record::notation::moves::ParsedMove;
use crate::record::parsing::variations::{self, Annotation, AnnotationKind, MAIN_LINE, ParsedVariation};

/// The key of the game's tags from other formats. Each is `[format, name, value]`.
const TAGS: &str = "tags";
/// The key of the tags on a line's moves. Each is `[ply, format, name, value]`.
const MOVE_TAGS: &str = "move_tags";
/// The key of the results other than the game's own. Each is like `[ply, "black resign"]`.
const RESULTS: &str = "line_results";
/// The name of the tag in which a record keeps the unknown keys of `thinking`.
const THINKING: &str = "thinking";

/// The keys of a JSON object that its struct has no field for.
type ExtraKeys = Map<String, Value>;

/// A line that branches from an earlier one. Its plies count from the start of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredVariation {
    /// The line that it branches from. The main line is 0, and the variations count from 1.
    line: usize,
    /// The number of moves that it shares with that line.
    ply: usize,
    moves: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<(usize, String)>,
    #[serde(default, skip_serializing_if = "Thinking::is_empty")]
    thinking: Thinking,
    #[serde(flatten)]
    other: ExtraKeys,
}

/// Adds a record's tags, extra results and variations to `stored`.
pub fn store(record: &Record, stored: &mut GameRecord) {
    let mut foreign_tags = Vec::new();
    for Tag { format, name, value } in &record.details.tags {
        match (format, serde_json::from_str(value)) {
            (Format::Jsonl, Ok(Value::Object(other))) if name == THINKING => stored.thinking.other = other,
            (Format::Jsonl, Ok(value)) => _ = stored.other.insert(name.clone(), value),
            _ => foreign_tags.push(json!([format.name(), name, value])),
        }
    }
    insert_list(TAGS, foreign_tags, &mut stored.other);
    store_notes(record, ROOT, &mut stored.other);

    // The lines are numbered breadth first, so each comes after the line that it branches from.
    let tree = record.tree();
    let mut first_nodes = vec![ROOT];
    let mut line = MAIN_LINE;
    while let Some(&start) = first_nodes.get(line) {
        for first in record.line_from(start).flat_map(|node| record.variations_after(node)) {
            let mut variation = StoredVariation {
                line,
                ply: tree.ply(first) - 1,
                moves: record.variant().move_names(record.line_from(first).map(|node| tree.mv(node))),
                comments: record.comments_from(first),
                thinking: record.thinking_from(first),
                other: ExtraKeys::new(),
            };
            store_notes(record, first, &mut variation.other);
            stored.variations.push(variation);
            first_nodes.push(first);
        }
        line += 1;
    }
}

/// Adds the move tags and the extra results of the line from `first` to that line's `keys`.
fn store_notes(record: &Record, first: NodeId, keys: &mut ExtraKeys) {
    let (mut tags, mut results) = (Vec::new(), Vec::new());
    for (node, notes) in record.notes_from(first) {
        let ply = record.tree().ply(node);
        let begins_variation = node == first && first != ROOT;
        for Tag { format, name, value } in &notes.tags {
            // A record keeps the unknown keys of a variation as tags on its first move.
            let is_unknown_key = *format == Format::Jsonl && begins_variation && !is_variation_key(name);
            if is_unknown_key && let Ok(value) = serde_json::from_str(value) {
                keys.insert(name.clone(), value);
            } else {
                tags.push(json!([ply, format.name(), name, value]));
            }
        }
        if let Some(decision) = &notes.decision
            && node != record.main_line_end()
        {
            results.push(json!([ply, decision.to_text(record.variant())]));
        }
    }
    insert_list(MOVE_TAGS, tags, keys);
    insert_list(RESULTS, results, keys);
}

fn is_variation_key(name: &str) -> bool {
    ["line", "ply", "moves", "comments", THINKING].contains(&name)
}

fn insert_list(key: &str, list: Vec<Value>, keys: &mut ExtraKeys) {
    if !list.is_empty() {
        keys.insert(key.to_owned(), list.into());
    }
}

/// Removes one of our lists from `keys`, and converts each row. If any row does not fit, the key must be another
/// program's, and it is left in place.
fn take_list<Row: DeserializeOwned, T>(key: &str, keys: &mut ExtraKeys, convert: impl Fn(Row) -> Option<T>) -> Vec<T> {
    let rows = keys.get(key).and_then(|value| Vec::<Row>::deserialize(value).ok()).unwrap_or_default();
    let list: Vec<T> = rows.into_iter().map(convert).collect::<Option<_>>().unwrap_or_default();
    if !list.is_empty() {
        keys.shift_remove(key);
    }
    list
}

/// The unknown keys of a line and of its `thinking`, as tags.
fn unknown_keys_as_tags(keys: ExtraKeys, thinking: &Thinking) -> Vec<Tag> {
    let as_tag = |(name, value): (String, Value)| Tag { format: Format::Jsonl, name, value: value.to_string() };
    let mut tags: Vec<Tag> = keys.into_iter().map(as_tag).collect();
    if !thinking.other.is_empty() {
        tags.push(Tag::new(Format::Jsonl, THINKING, Value::Object(thinking.other.clone()).to_string()));
    }
    tags
}

/// A line's comments, and the move tags and results that are taken from its `keys`. Each comes with its ply.
fn take_annotations(comments: Vec<(usize, String)>, keys: &mut ExtraKeys) -> Vec<(usize, AnnotationKind)> {
    let mut annotations: Vec<_> =
        comments.into_iter().map(|(ply, text)| (ply, AnnotationKind::Comment(text))).collect();
    annotations.extend(take_list(MOVE_TAGS, keys, |(ply, format, name, value): (usize, String, String, String)| {
        let format = Format::named(&format).ok()?.tag_format();
        Some((ply, AnnotationKind::Tag(Tag { format, name, value })))
    }));
    annotations.extend(take_list(RESULTS, keys, |(ply, text): (usize, String)| {
        Some((ply, AnnotationKind::Decision(Box::new(Decision::from_text(&text)?))))
    }));
    annotations
}

/// The stats of each move that has any, with the move's number on its line, from 1.
fn numbered_stats(thinking: &Thinking, moves: usize) -> impl Iterator<Item = (usize, MoveStats)> {
    (0..moves).map(|index| (index + 1, thinking.get(index))).filter(|(_, stats)| *stats != MoveStats::NONE)
}

/// Places annotations on a line that covers `plies`. A ply outside the line is moved to the line's nearer end.
fn place_on_line(
    line: usize,
    plies: &Range<usize>,
    kinds: Vec<(usize, AnnotationKind)>,
    annotations: &mut Vec<Annotation>,
) {
    for (ply, kind) in kinds {
        annotations.push(Annotation { line, after: ply.saturating_sub(plies.start).min(plies.len()), kind });
    }
}

/// The inverse of [`store`], for a record that has only the main line. In our own format, an illegal move in a
/// variation is an error rather than a warning.
pub fn restore(stored: GameRecord, record: &mut Record) -> Result<()> {
    let GameRecord { comments, thinking, variations: mut stored_variations, mut other, .. } = stored;
    // Every move of a match has stats, so those of the main line go straight to their nodes, whose ids are their plies.
    if !thinking.is_empty() {
        for (ply, stats) in numbered_stats(&thinking, record.ply()) {
            record.tree.notes_mut(ply).stats = stats;
        }
    }
    let main_line = 0..record.ply();
    let mut annotations = Vec::new();
    place_on_line(MAIN_LINE, &main_line, take_annotations(comments, &mut other), &mut annotations);
    record.details.tags = take_list(TAGS, &mut other, |(format, name, value): (String, String, String)| {
        let format = Format::named(&format).ok().filter(|&format| format != Format::Jsonl)?;
        Some(Tag { format: format.tag_format(), name, value })
    });
    record.details.tags.extend(unknown_keys_as_tags(other, &thinking));

    let mut plies_of_line = vec![main_line];
    let mut variations = Vec::new();
    for (number, variation) in (1..).zip(&mut stored_variations) {
        let (parent_line, ply) = (variation.line, variation.ply);
        let parent = plies_of_line.get(parent_line).filter(|plies| (plies.start..=plies.end).contains(&ply));
        let parent =
            parent.with_context(|| format!("variation {number}: no earlier line {parent_line} has a ply {ply}"))?;
        let after = ply - parent.start;

        let mut kinds = take_annotations(std::mem::take(&mut variation.comments), &mut variation.other);
        for (index, stats) in numbered_stats(&variation.thinking, variation.moves.len()) {
            kinds.push((ply + index, AnnotationKind::Stats(stats)));
        }
        for tag in unknown_keys_as_tags(std::mem::take(&mut variation.other), &variation.thinking) {
            kinds.push((ply + 1, AnnotationKind::Tag(tag)));
        }
        let plies = ply..ply + variation.moves.len();
        place_on_line(number, &plies, kinds, &mut annotations);
        plies_of_line.push(plies);
        let moves = variation.moves.iter().map(|name| ParsedMove { side: None, name, at: None }).collect();
        variations.push(ParsedVariation { parent_line, after, moves });
    }
    let main_plies = (0..=record.ply()).collect();
    let play = |game: &mut Game, parsed_move: &ParsedMove| game.play(None, parsed_move.name);
    match variations::attach(record, main_plies, &variations, annotations, play).into_iter().next() {
        Some(first) => Err(first.error.context("in a variation")),
        None => Ok(()),
    }
}
