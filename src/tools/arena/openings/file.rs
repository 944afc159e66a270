//! Openings from a file of moves, positions or games, in any format.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::{Opening, OpeningOptions, Openings, new_game};
use crate::engine::Game;
use crate::record::{NodeId, ROOT, ReadItem, Reader, Record, VariantHint};
use crate::support::random::Random;
use crate::support::text::hex;

/// Adds the file's openings to `openings`, and sets their identity to a hash of their moves.
pub fn read(path: &Path, options: &OpeningOptions, openings: &mut Openings) -> Result<()> {
    let mut file = Reader::open(path, "opening", VariantHint::Preferred(options.variant))?;
    let mut all_lines_hash = Sha256::new();
    let mut main_lines_hash = Sha256::new();
    let (mut duplicates, mut finished) = (0, 0);
    while let Some(entry) = file.next() {
        let record = match entry {
            ReadItem::Game(record) => record,
            ReadItem::Error(error) => return Err(error),
            ReadItem::Notice(text) => {
                openings.notes.push(text);
                continue;
            }
        };
        let start = record.special_start();
        // `line` is moved from the end of one line of the record's tree to the end of the next.
        let mut line = record.game().clone();
        let mut current_node = record.main_line_end();
        for end_node in [record.main_line_end()].into_iter().chain(variation_ends(&record, options)) {
            record.tree().walk(&mut line, current_node, end_node);
            current_node = end_node;
            let game = as_opening(&line, start.as_deref(), options).with_context(|| file.place())?;
            let text = text_to_hash(start.as_deref(), &game);
            all_lines_hash.update(&text);
            if end_node == record.main_line_end() {
                let advice = "--opening-plies N takes the first moves of each game";
                let is_opening = !game.is_over() || options.max_plies.is_some();
                ensure!(is_opening, "{}: the game is over, so this is no opening; {advice}", file.place());
                main_lines_hash.update(&text);
            }
            if game.is_over() {
                finished += 1;
            } else if openings.seen_positions.insert(game.key()) {
                openings.set(openings.ready, Opening::new(&game, start.clone()));
            } else {
                duplicates += 1;
            }
        }
    }
    ensure!(openings.ready > 0, "{} holds no openings", file.name);
    for (count, why) in [(duplicates, "lead to the same position as an earlier one"), (finished, "are over by then")] {
        if count > 0 {
            openings.notes.push(format!("{}: skipped {count} that {why}", file.name));
        }
    }
    if options.shuffle {
        Random::new(options.seed, u64::MAX).shuffle(&mut openings.lines);
    }
    let kind = if options.shuffle { "shuffled" } else { "file" };
    let identity = |hash: Sha256| format!("{kind}:{}", hex(&hash.finalize()));
    openings.identity = identity(all_lines_hash);
    openings.main_lines_identity = Some(identity(main_lines_hash)).filter(|main| *main != openings.identity);
    Ok(())
}

/// The hash of this text is stored in `match.json`, so any change to it stops existing matches from resuming.
fn text_to_hash(start: Option<&str>, game: &Game) -> String {
    let moves = game.move_names().join(" ");
    match start {
        Some(start) => format!("{start}: {moves}\n"),
        None => format!("{moves}\n"),
    }
}

/// The node at which each variation ends or is cut off. A variation that begins after the cut is left out.
fn variation_ends(record: &Record, options: &OpeningOptions) -> Vec<NodeId> {
    if !options.include_variations {
        return Vec::new();
    }
    let tree = record.tree();
    let max_plies = options.max_plies.unwrap_or(usize::MAX);
    let is_end = |&node: &NodeId| {
        let is_leaf = tree.children(node).next().is_none();
        tree.ply(node) == max_plies || (tree.ply(node) < max_plies && is_leaf)
    };
    let variation_starts = record.line_from(ROOT).flat_map(|node| record.variations_after(node));
    variation_starts.flat_map(|start| tree.preorder(start)).filter(is_end).collect()
}

/// Replays a line under the match's rules. The line may be of any variant with the same game and board size.
fn as_opening(line: &Game, start: Option<&str>, options: &OpeningOptions) -> Result<Game> {
    let (found, wanted) = (line.variant(), options.variant);
    let is_same_board = found.game == wanted.game && found.board_size == wanted.board_size;
    ensure!(is_same_board, "this is an opening of {}, not {}", found.name, wanted.name);
    let mut game = new_game(wanted, start)?;
    let mut moves = line.move_names();
    moves.truncate(options.max_plies.unwrap_or(usize::MAX));
    game.play_all(&moves.join(" "))?;
    Ok(game)
}
