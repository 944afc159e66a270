//! Choosing the endgames to practise, from a game or from the engine's own play.

use anyhow::{Result, bail, ensure};

use crate::engine::{Engine, Game, Limits, Solution, Variant};
use crate::rules::Move;
use crate::search::{PvLine, SearchControl, Stopped, Wdl};
use crate::study::remaining;
use crate::support::random::Random;

/// The most empty squares or seeds. With more, a person would wait too long for each move to be graded.
const MAX_LEFT: u8 = 24;
const DEFAULT_EMPTIES: u8 = 12;
/// The built-in tablebases cover this many seeds.
const DEFAULT_SEEDS: u8 = 10;

// Positions are taken from self-play games, which open at random and continue at a club player's strength.
const RANDOM_PLIES: usize = 6;
const PLAYING_DEPTH: u8 = 3;
const MAX_PLIES: usize = 300;
const MAX_GAMES: usize = 500;

/// In games that are played for the win, cycles make some positions too hard to solve. A generated endgame must be
/// solved within this many nodes.
const GENERATING_NODE_LIMIT: u64 = 50_000;
/// The depth of the search that decides whether a position is worth trying to solve.
const FILTER_DEPTH: u8 = 6;

/// The unit in which the size of an endgame is counted.
fn noun(variant: &Variant) -> &'static str {
    if variant.board_size.is_some() { "empty square" } else { variant.score_unit }
}

/// The size of the endgame: `left` if it is in range, and the variant's default if it is `None`.
pub(super) fn endgame_size(variant: &'static Variant, left: Option<u8>) -> Result<u8> {
    let at_start = remaining(&Game::new(variant));
    let default = if variant.board_size.is_some() { DEFAULT_EMPTIES } else { DEFAULT_SEEDS };
    let left = left.unwrap_or(default.min(at_start / 3 * 2));
    let most = MAX_LEFT.min(at_start);
    ensure!((2..=most).contains(&left), "an endgame has 2 to {most} {}s, not {left}", noun(variant));
    Ok(left)
}

/// The first position of `game` that has at most `left` empty squares or seeds and more than one legal move. If there
/// is none, the final position is used.
pub fn from_game(game: &Game, left: Option<u8>) -> Result<Game> {
    let (variant, left) = (game.variant(), endgame_size(game.variant(), left)?);
    let (mut earlier, mut chosen) = (game.clone(), game.clone());
    for _ in game.history() {
        earlier.pop();
        if remaining(&earlier) <= left && earlier.legal().has_several() {
            chosen = earlier.clone();
        }
    }
    let noun = noun(variant);
    ensure!(!chosen.is_over(), "the game ends before there is a choice of moves with {left} {noun}s left");
    check_size(&chosen)?;
    Game::from_position(variant, &chosen.position())
}

/// Fails if the position is too far from the end to be solved while a person waits.
pub(super) fn check_size(game: &Game) -> Result<()> {
    let (noun, found) = (noun(game.variant()), remaining(game));
    ensure!(found <= MAX_LEFT, "the position has {found} {noun}s, and an endgame at most {MAX_LEFT}");
    Ok(())
}

/// Generates a position in the engine's variant whose mover can win or draw, but can also throw that result away.
pub(super) fn from_self_play(engine: &mut Engine, left: Option<u8>, control: &SearchControl) -> Result<Game> {
    let (own_game, left) = (engine.game().clone(), endgame_size(engine.variant(), left)?);
    let mut random = engine.next_random();
    let found = generate(engine, left, &mut random, control);
    engine.set_game(own_game);
    found
}

fn generate(engine: &mut Engine, left: u8, random: &mut Random, control: &SearchControl) -> Result<Game> {
    let variant = engine.variant();
    // Seeds are captured several at a time, and not every position of Oware can be solved, so a range of sizes is accepted.
    let least = if variant.board_size.is_some() { left } else { left / 2 + 1 };
    for _ in 0..MAX_GAMES {
        let mut game = Game::new(variant);
        engine.clear_tables();
        while remaining(&game) >= least
            && game.history().len() < MAX_PLIES
            && let Some(random_move) = random.pick(game.legal())
        {
            if remaining(&game) <= left && game.legal().has_several() {
                let position = Game::from_position(variant, &game.position())?;
                if is_worth_practising(engine, &position, control)? {
                    return Ok(position);
                }
            }
            let is_random = game.history().len() < RANDOM_PLIES;
            game.push(if is_random {
                random_move
            } else {
                shallow_search(engine, &game, PLAYING_DEPTH, 1, control)?[0].first_move()
            });
        }
    }
    bail!("{MAX_GAMES} games gave no endgame of {left} {}s with a result to throw away", noun(variant))
}

/// Searches `game` to a fixed depth. This replaces the engine's game.
fn shallow_search(
    engine: &mut Engine,
    game: &Game,
    depth: u8,
    lines: usize,
    control: &SearchControl,
) -> Result<Vec<PvLine>> {
    engine.set_game(game.clone());
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let lines = engine.analyze(&limits, lines, &control.sub_search(), &mut |_| {})?;
    ensure!(!control.was_stopped(), Stopped);
    Ok(lines)
}

fn is_worth_practising(engine: &mut Engine, game: &Game, control: &SearchControl) -> Result<bool> {
    // A shallow search avoids solving a position that is lost, too easily won, or going round in cycles.
    let is_promising = if game.variant().is_played_for_the_win {
        let lines = shallow_search(engine, game, FILTER_DEPTH, Move::COUNT, control)?;
        let (best, worst) = (&lines[0], &lines[lines.len() - 1]);
        let is_forcing = best.wdl() != Wdl::Unknown || worst.wdl() != Wdl::Unknown;
        is_forcing && best.value >= 0 && worst.value <= 0 && best.value > worst.value
    } else {
        let close = -2.0..=f64::from(game.variant().max_score) / 4.0;
        close.contains(&shallow_search(engine, game, PLAYING_DEPTH, 1, control)?[0].score())
    };
    if !is_promising {
        return Ok(false);
    }
    let solutions = solve_within(engine, true, GENERATING_NODE_LIMIT, &control.sub_search())?;
    let is_proven = solutions.iter().all(|solution| solution.range.wdl() != Wdl::Unknown);
    Ok(is_proven && solutions.iter().any(|solution| solution.range.upper < solutions[0].range.lower))
}

/// Like [`Engine::solve`]. In a game that is played for the win, it gives up after `nodes` and returns no solutions.
pub(super) fn solve_within(
    engine: &mut Engine,
    all: bool,
    nodes: u64,
    control: &SearchControl,
) -> Result<Vec<Solution>> {
    if engine.variant().is_played_for_the_win {
        control.limit_nodes(nodes);
    }
    match engine.solve(all, control, &mut |_| {}) {
        Err(error) if error.is::<Stopped>() && !control.was_stopped() => Ok(Vec::new()),
        solved => solved,
    }
}
