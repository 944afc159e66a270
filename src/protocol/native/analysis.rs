//! The commands that search without playing a move.

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::command::Until;
use super::print::{self, one_per_line};
use super::{info, json};
use crate::engine::Limits;
use crate::protocol::Session;
use crate::protocol::signal::Signal;
use crate::search::Wdl;
use crate::study::drill::judging;
use crate::study::reasons;

/// Judges a move, or else the one that a perfect defence would play.
pub fn judge(session: &mut Session, text: Option<&str>) -> Result<String> {
    let mv = text.map(|text| session.record.game().parse_legal(text)).transpose()?;
    let judgement = info::search(session, Signal::stops, Duration::ZERO, |engine, control, _| match mv {
        Some(mv) => judging::judge(engine, mv, control),
        None => judging::best_move(engine, control),
    })?;
    let (variant, result) = (session.engine.variant(), judgement.played.range.wdl());
    let (name, grade, words) = (variant.move_name(judgement.played.mv), judgement.grade, judgement.in_words(variant));
    if !session.engine.options().json {
        return Ok(format!("{name} {} {words}", grade.name()));
    }
    let result = (result != Wdl::Unknown).then(|| result.name());
    let retry = grade.asks_for_retry();
    Ok(json!({"move": name, "grade": grade.name(), "result": result, "retry": retry, "text": words}).to_string())
}

pub fn hint(session: &mut Session) -> Result<String> {
    let (best, reasons) = info::search(session, Signal::stops, Duration::ZERO, reasons::hint)?;
    let (variant, mv) = (session.engine.variant(), best.first_move());
    let name = variant.move_name(mv);
    if session.engine.options().json {
        let reasons: Vec<_> = reasons.iter().map(|reason| reason.as_json(variant)).collect();
        return Ok(json!({"move": name, "reasons": reasons}).to_string());
    }
    Ok(reasons::in_words(&reasons, mv, variant).map_or(name.clone(), |words| format!("{name} {words}")))
}

pub fn predict(Session { engine, .. }: &mut Session, rating: Option<u64>) -> Result<String> {
    let prediction = engine.predict(rating)?;
    let print = if engine.options().json { json::prediction } else { print::prediction };
    Ok(print(engine.variant(), &prediction))
}

pub fn analyze(session: &mut Session, multi_pv: usize, until: Until, moves: Option<&str>) -> Result<String> {
    let (stops, mut limits): (fn(Signal) -> bool, _) = match until {
        Until::Limits => (Signal::stops, session.engine.limits()),
        Until::Stop => (Signal::stops_infinite, Limits::infinite()),
        Until::NextCommand => (|_| true, Limits::infinite()),
    };
    let game = session.engine.game();
    for text in game.variant().split_moves(moves.unwrap_or_default()) {
        limits.moves.push(game.parse_legal(text)?);
    }
    let inbox = session.inbox.clone();
    info::search(session, stops, Duration::ZERO, |engine, control, on_iteration| {
        let lines = engine.analyze(&limits, multi_pv, control, on_iteration)?;
        // An infinite analysis answers only when it is stopped, even if the search has ended by itself.
        inbox.wait_until(|| until == Until::Limits || control.was_stopped());
        Ok(info::format_lines(engine.variant(), engine.options().json, &lines, control))
    })
}

pub fn solve(session: &mut Session, all: bool) -> Result<String> {
    info::search(session, Signal::stops, Duration::ZERO, |engine, control, on_iteration| {
        let (variant, mut latest) = (engine.variant(), Vec::new());
        let solutions = engine.solve(all, control, &mut |lines| {
            latest = lines.to_vec();
            on_iteration(lines);
        })?;
        if !engine.options().json {
            return Ok(one_per_line(&solutions, |solution| print::solution(variant, solution, control.nodes())));
        }
        let lines = solutions.iter().filter_map(|solution| solution.line(&latest));
        Ok(json::analysis(variant, &lines.collect::<Vec<_>>(), control))
    })
}

pub fn perft(session: &mut Session, depth: u8) -> Result<String> {
    info::search(session, Signal::stops, Duration::ZERO, |engine, control, _| {
        Ok(engine.perft(depth, control)?.to_string())
    })
}
