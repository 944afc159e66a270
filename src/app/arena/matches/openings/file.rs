//! Openings from a file of moves, positions or games, in any format.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::{Choice, Opening, Openings, begin};
use crate::engine::Game;
use crate::record::{Assumed, Entry, Reader, Record};
use crate::support::random::Random;
use crate::support::text::hex;

pub fn read(path: &Path, choice: &Choice, openings: &mut Openings) -> Result<()> {
    let mut file = Reader::open(path, "opening", Assumed::Preferred(choice.variant))?;
    let (mut digest, mut repeats, mut finished) = (Sha256::new(), 0, 0);
    while let Some(entry) = file.next() {
        match entry {
            Entry::Note(text) => openings.notes.push(text),
            Entry::Bad(error) => return Err(error),
            Entry::Game(record) => {
                let start = record.special_start();
                let game = as_opening(&record, start.as_deref(), choice).with_context(|| file.place())?;
                start.iter().for_each(|start| digest.update(format!("{start}: ")));
                digest.update(game.move_names().join(" ") + "\n");
                if game.is_over() {
                    finished += 1;
                } else if openings.positions.insert(game.key()) {
                    openings.put(openings.ready, Opening::of(&game, start));
                } else {
                    repeats += 1;
                }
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
    openings.identity = format!("{}:{}", if choice.shuffles { "shuffled" } else { "file" }, hex(&digest.finalize()));
    Ok(())
}

/// Rules that share a board share their openings.
fn as_opening(record: &Record, start: Option<&str>, choice: &Choice) -> Result<Game> {
    let (found, variant) = (record.variant(), choice.variant);
    let is_same_board = (found.game, found.board_size) == (variant.game, variant.board_size);
    ensure!(is_same_board, "this is an opening of {}, not {}", found.name, variant.name);
    let (mut game, mut moves) = (begin(variant, start)?, record.game().move_names());
    moves.truncate(choice.plies.unwrap_or(usize::MAX));
    game.play_all(&moves.join(" "))?;
    ensure!(
        !game.is_over() || choice.plies.is_some(),
        "the game is over, so this is no opening; --opening-plies N takes the first moves of each game"
    );
    Ok(game)
}
