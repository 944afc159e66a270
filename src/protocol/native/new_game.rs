//! The ways to start a game.

use std::time::Duration;

use anyhow::{Context, Result};

use super::info;
use crate::engine::{Game, VARIANTS, Variant};
use crate::protocol::Session;
use crate::protocol::signal::Signal;
use crate::record::Record;
use crate::study::openings;
use crate::support::text::{quote, unknown_name_message};

/// Replaces the session's game with `record`. The clocks keep their times.
pub fn continue_from(session: &mut Session, mut record: Record) {
    record.clocks = session.record.clocks;
    (session.notes, session.late_passes, session.trimmed_size) = (Vec::new(), 0, record.tree().size());
    session.record = record;
}

/// As [`continue_from`], but with full clocks and an empty transposition table.
pub fn begin(session: &mut Session, record: Record) {
    session.engine.new_game(record.variant());
    continue_from(session, record);
    session.record.clocks = session.record.clocks.restarted();
}

pub fn start(session: &mut Session, variant: &'static Variant) {
    begin(session, Record::from_game(Game::new(variant)));
}

pub fn choose_variant(session: &mut Session, variant: &'static Variant) {
    start(session, variant);
    session.has_chosen_variant = true;
}

/// Answers with the opening's moves. They count as given, so a review does not judge them.
pub fn balanced(session: &mut Session, plies: Option<usize>) -> Result<String> {
    let (variant, plies, mut random) =
        (session.engine.variant(), plies.unwrap_or(openings::DEFAULT_PLIES), session.engine.next_random());
    let game = info::search(session, Signal::stops, Duration::ZERO, |_, control, _| {
        openings::balanced(variant, plies, &mut random, control)
    })?;
    let (moves, mut record) = (game.move_names().join(" "), Record::from_game(game));
    record.details.given = plies;
    begin(session, record);
    Ok(moves)
}

pub fn game_names() -> Vec<&'static str> {
    let is_first = |variant: &&Variant| VARIANTS.iter().find(|other| other.game == variant.game) == Some(variant);
    VARIANTS.iter().filter(is_first).map(|variant| variant.game).collect()
}

/// The `current` variant if it is of that game, and otherwise the game's first.
pub fn variant_of_game(current: &'static Variant, game: &str) -> Result<&'static Variant> {
    let found = [current].into_iter().chain(VARIANTS).find(|variant| variant.game.eq_ignore_ascii_case(game));
    found.with_context(|| unknown_name_message("game", game, game_names(), "'list_games' lists them"))
}

pub fn variant_of_size(size: &str) -> Result<&'static Variant> {
    size.parse().ok().and_then(Variant::with_board_size).with_context(|| format!("unacceptable size {}", quote(size)))
}
