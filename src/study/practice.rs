//! Endgames to practise on, and what a move makes of one.

use std::cmp::Ordering;

use anyhow::{Result, bail, ensure};

use super::left_in;
use crate::engine::{Engine, Game, Limits, Proven, Solution, Variant};
use crate::search::{Control, Line, Stopped, Verdict};
use crate::support::random::Random;

/// With more left, a person would wait too long for each verdict.
const MOST_LEFT: u8 = 24;
const USUAL_EMPTIES: u8 = 12;
/// As many as the built-in tablebases have.
const USUAL_SEEDS: u8 = 10;

// Our own games begin at random and go on at a club player's strength.
const RANDOM_PLIES: usize = 6;
const PLAYING_DEPTH: u8 = 3;
const MOST_PLIES: usize = 300;
const MOST_GAMES: usize = 500;

/// A game of seeds may have no proof within reach; then another is tried.
const PROOF_NODES: u64 = 2_000_000;

/// The result that a proven value stands for.
pub fn verdict(value: Proven) -> Verdict {
    match value {
        Proven::Verdict(verdict) => verdict,
        Proven::Margin(margin) => match margin.cmp(&0) {
            Ordering::Greater => Verdict::Win,
            Ordering::Equal => Verdict::Draw,
            Ordering::Less => Verdict::Loss,
        },
    }
}

/// Whether a move with this value surely ends worse than the `best` one: no win, or no longer a draw.
pub fn throws_away(best: Proven, value: Proven) -> bool {
    use Verdict::{Draw, Loss, Win};
    matches!((verdict(best), verdict(value)), (Win, Draw | Loss) | (Draw, Loss))
}

/// What `left` counts.
pub fn noun(variant: &Variant) -> &'static str {
    if variant.board_size.is_some() { "empty square" } else { variant.counter }
}

fn checked(variant: &'static Variant, left: Option<u8>) -> Result<u8> {
    let at_start = left_in(&Game::new(variant));
    let usual = if variant.board_size.is_some() { USUAL_EMPTIES } else { USUAL_SEEDS };
    let (left, most) = (left.unwrap_or(usual.min(at_start / 3 * 2)), MOST_LEFT.min(at_start));
    ensure!((2..=most).contains(&left), "an endgame has 2 to {most} {}s, not {left}", noun(variant));
    Ok(left)
}

/// The first position of a game with at most so much `left` and a choice of moves, or else its last.
pub fn from_game(game: &Game, left: Option<u8>) -> Result<Game> {
    let (variant, left) = (game.variant(), checked(game.variant(), left)?);
    let (mut earlier, mut chosen) = (game.clone(), game.clone());
    for _ in game.turns() {
        earlier.pop();
        if left_in(&earlier) <= left && earlier.legal().has_several() {
            chosen = earlier.clone();
        }
    }
    let (noun, found) = (noun(variant), left_in(&chosen));
    ensure!(!chosen.is_over(), "the game ends before there is a choice of moves with {left} {noun}s left");
    ensure!(found <= MOST_LEFT, "the position has {found} {noun}s, and an endgame at most {MOST_LEFT}");
    Game::from_position(variant, &chosen.position())
}

/// A position in the engine's variant whose mover can win or draw, and can also throw that away.
pub fn from_own_play(engine: &mut Engine, left: Option<u8>, random: &mut Random, control: &Control) -> Result<Game> {
    let (own_game, left) = (engine.game().clone(), checked(engine.variant(), left)?);
    let found = find(engine, left, random, control);
    engine.set_game(own_game);
    found
}

fn find(engine: &mut Engine, left: u8, random: &mut Random, control: &Control) -> Result<Game> {
    let variant = engine.variant();
    for _ in 0..MOST_GAMES {
        if play_down_to(engine, left, random, control)? && is_worth_practising(engine, control)? {
            return Ok(engine.game().clone());
        }
    }
    bail!("{MOST_GAMES} games gave no endgame of {left} {}s with a result to throw away", noun(variant))
}

/// Leaves the engine with the position alone. False if the game does not get so far.
fn play_down_to(engine: &mut Engine, left: u8, random: &mut Random, control: &Control) -> Result<bool> {
    engine.forget();
    engine.set_game(Game::new(engine.variant()));
    for ply in 0..MOST_PLIES {
        let Some(any) = random.pick(engine.game().legal()) else { break };
        if left_in(engine.game()) <= left {
            engine.set_game(Game::from_position(engine.variant(), &engine.game().position())?);
            return Ok(true);
        }
        let mv = if ply < RANDOM_PLIES { any } else { glance(engine, control)?.first() };
        engine.game_mut().push(mv);
    }
    Ok(false)
}

fn glance(engine: &mut Engine, control: &Control) -> Result<Line> {
    let limits = Limits { depth: Some(PLAYING_DEPTH), ..Limits::default() };
    let mut lines = engine.analyze(&limits, 1, &control.part(), &mut |_| {})?;
    ensure!(!control.was_stopped(), Stopped);
    Ok(lines.swap_remove(0))
}

fn is_worth_practising(engine: &mut Engine, control: &Control) -> Result<bool> {
    // A glance spares the proof of a position that is lost, or too easily won.
    let close = -2.0..=f64::from(engine.variant().top_score) / 4.0;
    if !engine.game().legal().has_several() || !close.contains(&glance(engine, control)?.score()) {
        return Ok(false);
    }
    let proof = control.part();
    if engine.variant().board_size.is_none() {
        proof.limit_nodes(PROOF_NODES);
    }
    let solutions: Vec<Solution> = engine.solve(true, &proof, &mut |_| {}).unwrap_or_default();
    ensure!(!control.was_stopped(), Stopped);
    let is_proven = solutions.iter().all(|solution| verdict(solution.value) != Verdict::Unknown);
    Ok(is_proven && solutions.iter().any(|solution| throws_away(solutions[0].value, solution.value)))
}
