//! Why one move is worse than another, in a player's words.
//!
//! Both moves' lines are replayed, and each game looks for differences between them that a player would name. Good
//! moves also give up corners and seeds at times, so a difference counts only if the rest of the lines bear it out.

mod comparison;
mod othello;
mod pits;

pub use comparison::Kind;

use std::ops::RangeInclusive;

use anyhow::Result;
use serde_json::{Value, json};

use crate::engine::{Engine, Game, Limits, OnIteration, Variant};
use crate::rules::Move;
use crate::search::{PvLine, SearchControl};
use comparison::{Comparison, Finding};

/// A shorter line is plain without being shown, and a longer one is no help.
const SHOWN_PLIES: RangeInclusive<usize> = 3..=10;
/// This takes about a tenth of a second.
const HINT_NODES: u64 = 300_000;
/// A hint is compared only with moves that lose the maximum score divided by this: 2 discs on 8×8.
const RIVAL_DIVISOR: i32 = 32;

#[derive(Clone, Debug)]
pub struct Reason {
    pub kind: Kind,
    /// It goes on from the move's name, as in "lets White take h8".
    pub text: String,
    /// The squares or pits concerned.
    pub places: Vec<Move>,
    /// The moves that show it, beginning with one of the two that were compared.
    pub line: Vec<Move>,
}

impl Reason {
    pub fn as_json(&self, variant: &Variant) -> Value {
        let [places, line] = [&self.places, &self.line].map(|moves| variant.move_names(moves.iter().copied()));
        json!({"kind": self.kind.name(), "text": self.text, "places": places, "line": line})
    }
}

/// What is wrong with the first move of `played`, given a `better` line from the same position. There are at most two
/// reasons, and none if nothing that a player would name explains the loss.
pub fn why_bad(game: &Game, played: &[Move], better: &[Move]) -> Vec<Reason> {
    let reason = |Finding { kind, fault, places, line, .. }| Reason { kind, text: fault, places, line };
    compare(game, played, better).into_iter().map(reason).collect()
}

/// What is good about a legal move in the engine's position, for a hint. A brief search values every move, and `mv` is
/// compared with the best one that is clearly worse for a reason.
pub fn why_good(engine: &mut Engine, mv: Move, control: &SearchControl) -> Result<Vec<Reason>> {
    let lines = engine.analyze(&Limits::default().or_nodes(HINT_NODES), Move::COUNT, control, &mut |_| {})?;
    let Some(good) = lines.iter().find(|line| line.first_move() == mv) else { return Ok(Vec::new()) };
    let game = engine.game();
    let is_clearly_worse = |other: &&PvLine| {
        let has_same_result = good.is_decided() && other.is_decided() && (good.value > 0) == (other.value > 0);
        !has_same_result && good.value - other.value >= game.variant().share(RIVAL_DIVISOR)
    };
    let mut findings = lines.iter().filter(is_clearly_worse).map(|other| compare(game, &other.moves, &good.moves));
    let reason = |Finding { kind, merit, places, line, .. }| Reason { kind, text: merit, places, line };
    Ok(findings.find(|found| !found.is_empty()).into_iter().flatten().map(reason).collect())
}

/// The best line in the engine's position, and what is good about its move. A stop leaves out the reasons.
pub fn hint(engine: &mut Engine, control: &SearchControl, on_iteration: OnIteration) -> Result<(PvLine, Vec<Reason>)> {
    let best = engine.analyze(&engine.limits(), 1, control, on_iteration)?.swap_remove(0);
    let reasons = why_good(engine, best.first_move(), &control.sub_search())?;
    Ok((best, if control.was_stopped() { Vec::new() } else { reasons }))
}

/// The reasons for or against `mv` as the rest of a sentence, with the line that shows them if that is not plain.
pub fn in_words(reasons: &[Reason], mv: Move, variant: &Variant) -> Option<String> {
    let texts: Vec<&str> = reasons.iter().map(|reason| reason.text.as_str()).collect();
    let lines =
        reasons.iter().map(|reason| &reason.line).filter(|line| SHOWN_PLIES.contains(&line.len()) && line[0] == mv);
    let names = lines.max_by_key(|line| line.len()).map(|line| variant.move_names(line.iter().copied()).join(" "));
    (!texts.is_empty()).then(|| texts.join(", and ") + &names.map_or(String::new(), |names| format!(" ({names})")))
}

fn compare(game: &Game, worse: &[Move], better: &[Move]) -> Vec<Finding> {
    let Some(lines) = Comparison::new(game, worse, better) else { return Vec::new() };
    match game.variant().game {
        "Othello" => othello::findings(&lines),
        "Oware" | "Kalah" => pits::findings(&lines),
        _ => Vec::new(),
    }
}
