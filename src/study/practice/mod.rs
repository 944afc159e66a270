//! Endgames to practise on, and what a move makes of one.

mod judging;

pub use judging::{best_move, judge, outcome};

use std::cmp::Ordering;

use anyhow::{Result, bail, ensure};

use super::left_in;
use crate::engine::{Engine, Game, Limits, OnIteration, Solution, SolvedValue, Variant};
use crate::rules::Move;
use crate::search::{PvLine, SearchControl, Stopped, Wdl};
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

/// Where only the result counts, cycles put most proofs out of reach. An endgame that we choose ourselves has one
/// within so many nodes.
const SHORT_PROOF: u64 = 50_000;
const SIFTING_DEPTH: u8 = 6;

/// The result that a proven value stands for.
pub fn verdict(value: SolvedValue) -> Wdl {
    match value {
        SolvedValue::Wdl(verdict) => verdict,
        SolvedValue::Margin(margin) => match margin.cmp(&0) {
            Ordering::Greater => Wdl::Win,
            Ordering::Equal => Wdl::Draw,
            Ordering::Less => Wdl::Loss,
        },
    }
}

/// Whether a move with this value surely ends worse than the `best` one: no win, or no longer a draw.
fn throws_away(best: SolvedValue, value: SolvedValue) -> bool {
    use Wdl::{Draw, Loss, Win};
    matches!((verdict(best), verdict(value)), (Win, Draw | Loss) | (Draw, Loss))
}

/// What `left` counts.
pub fn noun(variant: &Variant) -> &'static str {
    if variant.board_size.is_some() { "empty square" } else { variant.score_unit }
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
    for _ in game.history() {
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
pub fn from_own_play(
    engine: &mut Engine,
    left: Option<u8>,
    random: &mut Random,
    control: &SearchControl,
) -> Result<Game> {
    let (own_game, left) = (engine.game().clone(), checked(engine.variant(), left)?);
    let found = find(engine, left, random, control);
    engine.set_game(own_game);
    found
}

fn find(engine: &mut Engine, left: u8, random: &mut Random, control: &SearchControl) -> Result<Game> {
    let variant = engine.variant();
    // Seeds go several at a time, and few of Oware's positions have a proof, so a game offers more than one.
    let least = if variant.board_size.is_some() { left } else { left / 2 + 1 };
    for _ in 0..MOST_GAMES {
        let mut game = Game::new(variant);
        engine.clear_tables();
        while left_in(&game) >= least
            && game.history().len() < MOST_PLIES
            && let Some(any) = random.pick(game.legal())
        {
            if left_in(&game) <= left && game.legal().has_several() {
                let position = Game::from_position(variant, &game.position())?;
                if is_worth_practising(engine, &position, control)? {
                    return Ok(position);
                }
            }
            let is_random = game.history().len() < RANDOM_PLIES;
            game.push(if is_random { any } else { glance(engine, &game, PLAYING_DEPTH, 1, control)?[0].first_move() });
        }
    }
    bail!("{MOST_GAMES} games gave no endgame of {left} {}s with a result to throw away", noun(variant))
}

/// Leaves the engine with that game.
fn glance(engine: &mut Engine, game: &Game, depth: u8, lines: usize, control: &SearchControl) -> Result<Vec<PvLine>> {
    engine.set_game(game.clone());
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let lines = engine.analyze(&limits, lines, &control.sub_search(), &mut |_| {})?;
    ensure!(!control.was_stopped(), Stopped);
    Ok(lines)
}

fn is_worth_practising(engine: &mut Engine, game: &Game, control: &SearchControl) -> Result<bool> {
    // A glance spares the proof of a position that is lost or too easily won, or that drifts among cycles.
    let is_promising = if game.variant().is_played_for_the_win {
        let lines = glance(engine, game, SIFTING_DEPTH, Move::COUNT, control)?;
        let (best, worst) = (&lines[0], &lines[lines.len() - 1]);
        let is_forcing = best.wdl() != Wdl::Unknown || worst.wdl() != Wdl::Unknown;
        is_forcing && best.value >= 0 && worst.value <= 0 && best.value > worst.value
    } else {
        let close = -2.0..=f64::from(game.variant().max_score) / 4.0;
        close.contains(&glance(engine, game, PLAYING_DEPTH, 1, control)?[0].score())
    };
    if !is_promising {
        return Ok(false);
    }
    let solutions = solve_within(engine, true, SHORT_PROOF, &control.sub_search(), &mut |_| {})?;
    let is_proven = solutions.iter().all(|solution| verdict(solution.value) != Wdl::Unknown);
    Ok(is_proven && solutions.iter().any(|solution| throws_away(solutions[0].value, solution.value)))
}

/// As [`Engine::solve`], but with no solutions where they take more `nodes` than a game of seeds is given.
fn solve_within(
    engine: &mut Engine,
    all: bool,
    nodes: u64,
    control: &SearchControl,
    report: OnIteration,
) -> Result<Vec<Solution>> {
    if engine.variant().is_played_for_the_win {
        control.limit_nodes(nodes);
    }
    match engine.solve(all, control, report) {
        Err(error) if error.is::<Stopped>() && !control.was_stopped() => Ok(Vec::new()),
        solved => solved,
    }
}
