//! Finds puzzles in games: positions where one move is clearly better than all others, and the player missed it.
//!
//! A quick search of every move proposes them, and a far deeper one must agree. A puzzle is a record that starts at the
//! position. Its main line is the better move, and the game's move is a variation that is marked as a mistake.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::in_prose;
use super::progress::PositionKey;
use crate::engine::{Engine, Game, Limits, Variant};
use crate::record::{Details, ROOT, Record};
use crate::rules::{Move, Side};
use crate::search::{MAX_DEPTH, PvLine, SearchControl, UNIT, Value, Wdl};
use crate::study::{reasons, remaining};
use crate::support::text::{capitalised, pluralise};

/// The limit of the quick search if the user has set none.
const DEFAULT_NODES: u64 = 25_000;
/// The check has this many times the nodes or the time, or this many more plies.
const CHECK_FACTOR: u32 = 16;
const CHECK_PLIES: u8 = 6;
/// From this many empty squares on, the check has this many times the nodes again. A solver's nodes are cheap, and they
/// usually suffice for a proof.
const SOLVING_EMPTIES: u8 = 22;
const SOLVING_FACTOR: u64 = 10;

/// The best move must lead the next by all discs or seeds divided by this, which a review calls a mistake.
const LEAD_DIVISOR: Value = 16;
/// If both moves win or both lose by this share, the lead must be twice as large. A few discs teach nothing there.
const LOPSIDED_DIVISOR: Value = 4;

/// The quick search may underrate the lead, so this much of it earns a check.
const QUICK_FRACTION: f64 = 0.75;

/// How many moves of the expected line a comment gives.
const MOVES_SHOWN: usize = 4;

/// Which mistakes become puzzles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistakes {
    WithOneSolution,
    /// Every move that would not have been a mistake is a solution.
    All,
}

/// A move that somebody chose, with the game before it.
pub struct Choice {
    game: Game,
    played: Move,
    details: Arc<Details>,
}

/// The moves that were chosen in a record's main line, by a side that `is_wanted`.
pub fn choices(record: &Record, is_wanted: impl Fn(Side) -> bool) -> Vec<Choice> {
    let Details { players, event, site, date, given, .. } = record.details.clone();
    let details = Arc::new(Details { players, event, site, date, ..Details::default() });
    let is_choice = |game: &Game| game.legal().has_several() && is_wanted(game.mover());
    let steps = record.final_game().steps().skip(given).filter(|(game, _)| is_choice(game));
    steps.map(|(game, played)| Choice { game, played, details: Arc::clone(&details) }).collect()
}

/// Examines the choices on all of the engine's threads. For each in turn, `deliver` gets its puzzle or `None`. A
/// position gives only one puzzle, however often it was misplayed.
pub fn find(
    choices: impl Iterator<Item = Choice>,
    mistakes: Mistakes,
    engine: &mut Engine,
    control: &SearchControl,
    mut deliver: impl FnMut(Option<Record>) -> Result<()>,
) -> Result<()> {
    let mut seen = HashSet::new();
    engine.run_batch(
        choices,
        |engine, choice| examine(&choice, mistakes, engine, control),
        |found| deliver(found?.filter(|puzzle| seen.insert(PositionKey::of(&puzzle.game_at_start())))),
    )
}

fn examine(
    choice: &Choice,
    mistakes: Mistakes,
    engine: &mut Engine,
    control: &SearchControl,
) -> Result<Option<Record>> {
    // A puzzle has no history, so it must hold without the game's earlier positions, which could be repeated.
    let game = Game::from_position(choice.game.variant(), &choice.game.position())?;
    let (variant, others) = (game.variant(), game.alternatives_to(choice.played));
    let quick = engine.limits().or_nodes(DEFAULT_NODES);
    let deep = deepened(&quick, &game);
    let mut search = |moves: Vec<Move>, lines: usize, limits: &Limits| {
        engine.analyze_afresh(game.clone(), &Limits { moves, ..limits.clone() }, lines, &control.sub_search())
    };
    let mut best_of = |moves: Vec<Move>, limits: &Limits| search(moves, 1, limits)?.pop().context("game over");

    let proposed = best_of(game.legal().collect(), &quick)?;
    if !others.contains(&proposed.first_move()) {
        return Ok(None);
    }
    if mistakes == Mistakes::All {
        if !is_clearly_better(variant, &proposed, &best_of(vec![choice.played], &quick)?, QUICK_FRACTION) {
            return Ok(None);
        }
        let lines = search(game.legal().collect(), Move::COUNT, &deep)?;
        let played = lines.iter().find(|line| line.first_move() == choice.played).context("a move has no value")?;
        let is_lost = |line: &PvLine| line.is_decided() && line.value < 0;
        let is_good = |line: &&PvLine| !is_lost(line) && !is_clearly_better(variant, &lines[0], line, 1.0);
        let also_good: Vec<&PvLine> = lines[1..].iter().take_while(is_good).collect();
        let is_mistake = is_clearly_better(variant, &lines[0], played, 1.0);
        return is_mistake.then(|| puzzle(choice, game, &lines[0], &also_good, played)).transpose();
    }
    let rivals = game.alternatives_to(proposed.first_move());
    if !is_clearly_better(variant, &proposed, &best_of(rivals.clone(), &quick)?, QUICK_FRACTION) {
        return Ok(None);
    }
    let (best, second) = (best_of(vec![proposed.first_move()], &deep)?, best_of(rivals, &deep)?);
    if !is_clearly_better(variant, &best, &second, 1.0) {
        return Ok(None);
    }
    let played = if second.first_move() == choice.played { second } else { best_of(vec![choice.played], &deep)? };
    if !is_clearly_better(variant, &best, &played, 1.0) {
        return Ok(None);
    }
    puzzle(choice, game, &best, &[], &played).map(Some)
}

fn deepened(limits: &Limits, game: &Game) -> Limits {
    let is_solvable = game.variant().board_size.is_some() && remaining(game) <= SOLVING_EMPTIES;
    let node_factor = u64::from(CHECK_FACTOR) * if is_solvable { SOLVING_FACTOR } else { 1 };
    Limits {
        depth: limits.depth.map(|depth| depth.saturating_add(CHECK_PLIES).min(MAX_DEPTH)),
        nodes: limits.nodes.map(|nodes| nodes.saturating_mul(node_factor)),
        movetime: limits.movetime.map(|time| time.saturating_mul(CHECK_FACTOR)),
        ..limits.clone()
    }
}

/// Whether `line` has this `fraction` of a puzzle's lead over `other`.
fn is_clearly_better(variant: &Variant, line: &PvLine, other: &PvLine, fraction: f64) -> bool {
    if line.is_decided() || other.is_decided() {
        // Where only the result counts, a second way to win is as good, and a slower way to lose is no better.
        return line.value >= 0 && other.value <= 0;
    }
    let is_lopsided = other.margin().max(-line.margin()) >= variant.share(LOPSIDED_DIVISOR);
    let lead = variant.share(LEAD_DIVISOR) * if is_lopsided { 2 } else { 1 };
    f64::from(line.margin() - other.margin()) >= f64::from(lead) * fraction
}

fn puzzle(choice: &Choice, game: Game, best: &PvLine, also_good: &[&PvLine], played: &PvLine) -> Result<Record> {
    let (variant, number) = (game.variant(), choice.game.history().len() + 1);
    let (side, mistake) = (capitalised(variant.side_name(game.mover())), in_prose(variant, choice.played));
    let others = game.alternatives_to(best.first_move());
    let reasons = reasons::why_bad(&game, &played.moves, &best.moves);
    let fault = reasons::in_words(&reasons, choice.played, variant).map(|words| format!(" It {words}."));
    let mut record = Record::with_details(game, Details::clone(&choice.details));
    record.set_comment(ROOT, &format!("At move {number}, {side} played {mistake}. There is a better move."));
    record.make_move(best.first_move())?;
    let gain = compare(variant, best, played);
    record.set_comment(record.current_node(), &format!("{gain}{}", continuation(variant, best)));
    for line in also_good.iter().filter(|line| others.contains(&line.first_move())) {
        let variation = record.add_variation(ROOT, line.first_move(), &[]);
        let favourite = in_prose(variant, best.first_move());
        record.set_comment(variation, &format!("It avoids the mistake. Sowflip would play {favourite}."));
    }
    let variation = record.add_variation(ROOT, choice.played, &[]);
    record.add_sign(variation, "?");
    let fault = fault.unwrap_or_else(|| continuation(variant, played));
    record.set_comment(variation, &format!("That is the mistake from the game.{fault}"));
    Ok(record)
}

fn compare(variant: &Variant, best: &PvLine, played: &PvLine) -> String {
    let mistake = in_prose(variant, played.first_move());
    if !best.is_decided() && !played.is_decided() {
        let gain = (best.margin() - played.margin() + UNIT / 2) / UNIT;
        let about = if best.is_exact && played.is_exact { "" } else { "about " };
        return format!("It is {about}{} better than {mistake}.", pluralise(gain as usize, variant.score_unit));
    }
    match (best.wdl(), played.wdl()) {
        (Wdl::Win, _) => "It wins the game.".to_owned(),
        (_, Wdl::Loss) => format!("Playing {mistake} loses the game."),
        _ => format!("It is clearly better than {mistake}."),
    }
}

fn continuation(variant: &Variant, line: &PvLine) -> String {
    let moves = variant.move_names(line.moves.iter().copied().skip(1).take(MOVES_SHOWN));
    if moves.is_empty() { String::new() } else { format!(" Play may go on with {}.", moves.join(" ")) }
}
