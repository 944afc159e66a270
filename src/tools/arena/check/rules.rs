//! Tests whether the engine plays legally in each situation that a match can bring.

use super::sparring::{self, Length, play_legally};
use super::verdict::{Status, Verdict};
use super::{Outcome, Subject, coordinates, positions};
use crate::engine::Game;
use crate::rules::Side;
use crate::support::text::pluralise;
use crate::tools::arena::engines::player::EnginePlayer;

/// With this many answers, a wrong convention for squares is unlikely to fit by chance.
const COORDINATE_SAMPLES: usize = 6;

pub fn whole_game(subject: &Subject, engine: &mut EnginePlayer, side: Side) -> Outcome {
    let refereed = play_legally(engine, &Game::new(subject.variant), side, Length::Whole);
    let refereed = refereed.map_err(|verdict| blame_coordinates(subject, engine, verdict))?;
    Ok(pluralise(refereed.moves_made(side) as usize, "legal move"))
}

/// After a fault, asks for more moves to see whether the engine merely names its squares differently.
///
/// A misnamed square can happen to be legal. The boards then differ, which may show as a refusal, a pass or a crash.
fn blame_coordinates(subject: &Subject, engine: &mut EnginePlayer, verdict: Box<Verdict>) -> Box<Verdict> {
    let Some(game) = verdict.game.clone().filter(|_| subject.variant.board_size.is_some()) else { return verdict };
    let answer = engine.incident.as_ref().and_then(|incident| incident.answer.clone());
    let answer = answer.filter(|answer| !subject.variant.is_pass(answer));
    let fits_mirrored_start = answer.as_ref().is_some_and(|answer| coordinates::fits_mirrored_start(&game, answer));
    let mut answers = Vec::from_iter(Some(game).zip(answer));
    for opening in positions::ordinary(subject.variant).take(COORDINATE_SAMPLES) {
        if coordinates::find_mistake(&answers).is_none() {
            break;
        }
        let answer = first_answer(engine, &opening).unwrap_or_default();
        answers.push((opening, answer));
    }
    let convention = "The letter is the column, from a on the left. The number is the row, from 1 at the top.";
    let has_illegal_answer = answers.iter().any(|(game, answer)| game.parse_legal(answer).is_err());
    match coordinates::find_mistake(&answers).filter(|_| has_illegal_answer) {
        Some(mistake) => verdict.with_advice(format!("Its coordinates are wrong: it {mistake}. {convention}")),
        None if fits_mirrored_start => verdict.with_advice(format!(
            "That move would be legal on a mirrored board. Either its first four discs have the wrong colours, \
             or it plays for the wrong side, or its coordinates are wrong. {convention}"
        )),
        None => verdict,
    }
}

/// What the engine answers in a position, whether that is legal or not.
fn first_answer(engine: &mut EnginePlayer, opening: &Game) -> Option<String> {
    let refereed = sparring::play(engine, opening, opening.mover(), Length::Moves(1)).ok()?;
    let played = refereed.game.move_names().into_iter().nth(opening.history().len());
    played.or_else(|| engine.incident.as_ref()?.answer.clone())
}

/// Plays a few moves from each opening, as its mover.
fn play_each(engine: &mut EnginePlayer, openings: &[Game], moves: u32) -> Result<(), Box<Verdict>> {
    for opening in openings {
        play_legally(engine, opening, opening.mover(), Length::Moves(moves))?;
    }
    Ok(())
}

/// Puts what is special about a test before the general advice.
fn advised(mut verdict: Box<Verdict>, advice: &str) -> Box<Verdict> {
    verdict.advice = format!("{advice} {}", verdict.advice);
    verdict
}

pub fn new_game(subject: &Subject, engine: &mut EnginePlayer) -> Outcome {
    let advice = "Its first game went well, so check that it forgets that game when the next one begins.";
    play_each(engine, &[Game::new(subject.variant)], 3).map_err(|verdict| verdict.with_advice(advice))?;
    Ok("it starts afresh".to_owned())
}

pub fn openings(subject: &Subject, engine: &mut EnginePlayer) -> Outcome {
    let openings: Vec<Game> = positions::ordinary(subject.variant).take(2).collect();
    let advice = "A match begins each game with given moves for both sides, and so also for the engine's own.";
    play_each(engine, &openings, 2).map_err(|verdict| advised(verdict, advice))?;
    Ok("it takes given moves for both sides".to_owned())
}

pub fn repeated_turns(subject: &Subject, engine: &mut EnginePlayer) -> Outcome {
    let openings = positions::with_repeated_turns(subject.variant);
    if openings.is_empty() {
        return Err(Verdict::new(Status::Skip, format!("{} has none", subject.variant.name)));
    }
    play_each(engine, &openings, 3)?;
    Ok("it can move twice in a row, and so can its opponent".to_owned())
}

pub fn the_end(subject: &Subject, engine: &mut EnginePlayer) -> Outcome {
    let mut openings = positions::before_the_end(subject.variant);
    openings.push(Game::new(subject.variant));
    for opening in &openings {
        play_legally(engine, opening, opening.mover(), Length::Moves(1))?;
        if engine.incident.is_some() {
            let mut verdict = sparring::failure(engine, "it had to be restarted for the next game".to_owned());
            verdict.status = Status::Warn;
            return Err(verdict.with_advice("A match restarts it too, which is slow. Keep it running until 'quit'."));
        }
    }
    Ok("it makes the last move, and plays on in the next game".to_owned())
}

pub fn set_up_position(subject: &Subject, engine: &mut EnginePlayer) -> Outcome {
    engine.try_out(None).map_err(|error| sparring::failure_to_start(engine, &error))?;
    if !engine.can_set_up_positions() {
        return Err(Verdict::new(Status::Skip, "it lists no setposition, so its openings must be moves"));
    }
    let set_up = |game: Game| Game::from_position(subject.variant, &game.position()).ok();
    let openings: Vec<Game> = positions::ordinary(subject.variant).filter_map(set_up).take(2).collect();
    play_each(engine, &openings, 2).map_err(|mut verdict| {
        verdict.status = Status::Warn;
        verdict.with_advice("It misreads a set-up position. That matters only if a match's openings are positions.")
    })?;
    Ok("it plays from a given position".to_owned())
}
