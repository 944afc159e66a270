//! Openings from a file of moves, positions or games, in any format.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::{Choice, Opening, Openings, begin};
use crate::engine::Game;
use crate::record::{Assumed, Entry, NodeId, ROOT, Reader, Record};
use crate::support::random::Random;
use crate::support::text::hex;

pub fn read(path: &Path, choice: &Choice, openings: &mut Openings) -> Result<()> {
    let mut file = Reader::open(path, "opening", Assumed::Preferred(choice.variant))?;
    let (mut digest, mut main_digest, mut repeats, mut finished) = (Sha256::new(), Sha256::new(), 0, 0);
    while let Some(entry) = file.next() {
        let record = match entry {
            Entry::Game(record) => record,
            Entry::Bad(error) => return Err(error),
            Entry::Note(text) => {
                openings.notes.push(text);
                continue;
            }
        };
        let (start, mut line, mut place) = (record.special_start(), record.game().clone(), record.end());
        for last in [record.end()].into_iter().chain(variation_ends(&record, choice)) {
            record.tree().walk(&mut line, std::mem::replace(&mut place, last), last);
            let game = as_opening(&line, start.as_deref(), choice).with_context(|| file.place())?;
            let text = start.iter().map(|start| format!("{start}: ")).collect::<String>()
                + &game.move_names().join(" ")
                + "\n";
            digest.update(&text);
            if last == record.end() {
                let advice = "--opening-plies N takes the first moves of each game";
                let is_opening = !game.is_over() || choice.plies.is_some();
                ensure!(is_opening, "{}: the game is over, so this is no opening; {advice}", file.place());
                main_digest.update(&text);
            }
            if game.is_over() {
                finished += 1;
            } else if openings.positions.insert(game.key()) {
                openings.put(openings.ready, Opening::of(&game, start.clone()));
            } else {
                repeats += 1;
            }
        }
    }
    ensure!(openings.ready > 0, "{} holds no openings", file.name);
    for (count, why) in [(repeats, "lead to the same position as an earlier one"), (finished, "are over by then")] {
        openings.notes.extend((count > 0).then(|| format!("{}: skipped {count} that {why}", file.name)));
    }
    if choice.shuffles {
        Random::new(choice.seed, u64::MAX).shuffle(&mut openings.lines);
    }
    let identity =
        |digest: Sha256| format!("{}:{}", if choice.shuffles { "shuffled" } else { "file" }, hex(&digest.finalize()));
    openings.identity = identity(digest);
    openings.main_lines = Some(identity(main_digest)).filter(|main_lines| *main_lines != openings.identity);
    Ok(())
}

/// Where each variation ends or is cut, if it has left the main line by then.
fn variation_ends(record: &Record, choice: &Choice) -> Vec<NodeId> {
    let (tree, cut) = (record.tree(), choice.plies.unwrap_or(usize::MAX));
    let is_end = |&node: &NodeId| tree.ply(node) == cut || tree.ply(node) < cut && tree.children(node).next().is_none();
    let firsts = record.line_from(ROOT).flat_map(|node| record.variations_after(node));
    firsts.filter(|_| choice.takes_variations).flat_map(|first| tree.preorder(first)).filter(is_end).collect()
}

/// Rules that share a board share their openings.
fn as_opening(line: &Game, start: Option<&str>, choice: &Choice) -> Result<Game> {
    let (found, variant) = (line.variant(), choice.variant);
    let is_same_board = (found.game, found.board_size) == (variant.game, variant.board_size);
    ensure!(is_same_board, "this is an opening of {}, not {}", found.name, variant.name);
    let (mut game, mut moves) = (begin(variant, start)?, line.move_names());
    moves.truncate(choice.plies.unwrap_or(usize::MAX));
    game.play_all(&moves.join(" "))?;
    Ok(game)
}
