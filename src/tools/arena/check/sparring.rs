//! Games between the engine and a random mover, played by the referee of a match.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::verdict::{Status, Verdict};
use crate::engine::{Clock, Game};
use crate::record::thinking::MoveStats;
use crate::rules::Side;
use crate::support::random::Random;
use crate::tools::arena::engines::player::EnginePlayer;
use crate::tools::arena::referee::fault::Fault;
use crate::tools::arena::referee::{Answer, Player, RefereedGame};

/// How much of a game is played.
#[derive(Clone, Copy)]
pub enum Length {
    Whole,
    /// The engine makes about this many moves.
    Moves(u32),
    /// The engine makes at most this many moves, and begins none after this time.
    Timed(u32, Duration),
}

/// Plays at random, and adjourns the game once it is long enough.
struct RandomMover {
    random: Random,
    length: Length,
    moves: u32,
    began: Instant,
}

impl Player for RandomMover {
    fn name(&self) -> &str {
        "random"
    }

    fn request_move(&mut self, game: &Game, _clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)> {
        self.moves += 1;
        let is_done = match self.length {
            Length::Whole => false,
            Length::Moves(moves) => self.moves >= moves,
            Length::Timed(moves, time) => self.moves >= moves || self.began.elapsed() >= time,
        };
        let mv = self.random.pick(game.legal()).context("there is no legal move")?;
        Ok((if is_done { Answer::Adjourn } else { Answer::Move(mv, MoveStats::default()) }, Duration::ZERO))
    }
}

/// Plays from `opening`, with the engine on `side`. The game may end in the engine's forfeit.
pub fn play(engine: &mut EnginePlayer, opening: &Game, side: Side, length: Length) -> Result<RefereedGame> {
    let random = Random::new(opening.key(), side as u64);
    let mut opponent = RandomMover { random, length, moves: 0, began: Instant::now() };
    let players: [&mut dyn Player; 2] = side.orient([engine as &mut dyn Player, &mut opponent]);
    let mut refereed = RefereedGame::new(0, opening.clone(), &players);
    refereed.play(players, 0, None, |_| Ok(()), |_| {})?;
    Ok(refereed)
}

/// A failure, with the evidence and the advice from the engine's latest incident.
pub fn failure(engine: &EnginePlayer, summary: String) -> Box<Verdict> {
    let mut verdict = Verdict::new(Status::Fail, summary);
    if let Some(incident) = engine.incident.clone() {
        verdict.transcript = incident.transcript;
        verdict.advice = incident.advice.unwrap_or_default();
    }
    verdict
}

/// A failure to start the engine or a game.
pub fn failure_to_start(engine: &EnginePlayer, error: &anyhow::Error) -> Box<Verdict> {
    // The outermost context only names the engine and its settings.
    let causes = error.chain().skip(usize::from(error.chain().len() > 1));
    let verdict = failure(engine, causes.map(ToString::to_string).collect::<Vec<_>>().join(": "));
    let was_refused = verdict.transcript.last_output().iter().any(|line| line.starts_with('?'));
    if was_refused && verdict.advice.is_empty() {
        return verdict.with_advice("A match with these keys needs that command. Carry it out, and reply with '='.");
    }
    verdict
}

/// The verdict on a game that the engine has forfeited, if it has.
pub fn forfeit(engine: &EnginePlayer, refereed: &RefereedGame) -> Option<Box<Verdict>> {
    let fault = refereed.fault.as_ref()?;
    let mut verdict = failure(engine, fault.to_string());
    match fault {
        Fault::Resign => {
            // An engine may give up a lost game, but no game is lost before it has begun.
            verdict.status = if refereed.game.history().len() < 2 { Status::Fail } else { Status::Warn };
            verdict.transcript = engine.process()?.transcript().clone();
            verdict.advice = "Resigning loses the game, and it had a legal move.".to_owned();
        }
        Fault::Time(_) if verdict.advice.is_empty() => {
            verdict.advice = "It loses on time. Make it stop sooner, and leave some time for the reply to arrive. \
                              Or give it a longer limit, or a larger timemargin=."
                .to_owned();
        }
        _ => {}
    }
    if !matches!(fault, Fault::Time(_)) {
        verdict.game = Some(refereed.game.clone());
    }
    Some(verdict)
}

/// Like [`play`], but anything other than legal play is an error.
pub fn play_legally(
    engine: &mut EnginePlayer,
    opening: &Game,
    side: Side,
    length: Length,
) -> Result<RefereedGame, Box<Verdict>> {
    let refereed = play(engine, opening, side, length).map_err(|error| failure_to_start(engine, &error))?;
    forfeit(engine, &refereed).map_or(Ok(refereed), Err)
}
