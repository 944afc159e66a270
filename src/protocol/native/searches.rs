//! The commands that think, and what they show meanwhile.

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::json;

use super::command::Until;
use super::print::{self, one_a_line};
use super::{json, moves};
use crate::engine::{Engine, Limits, OnIteration, SolvedValue, Variant};
use crate::protocol::Session;
use crate::protocol::signal::Signal;
use crate::rules::Side;
use crate::search::{PvLine, SearchControl, Wdl};
use crate::study::practice;
use crate::support::platform::Instant;

/// A move's first iterations take less time than it takes to wake whoever reads about them. So for this
/// long their `info` lines are saved up, and go out together with the next line.
const FIRST_ITERATIONS: Duration = Duration::from_millis(5);

pub fn generate_move(session: &mut Session, side: Option<Side>, plays: bool) -> Result<String> {
    if side.is_some() && session.engine.game().is_over() {
        session.late_passes += usize::from(plays);
        return Ok("pass".to_owned());
    }
    let (started, clocks) = (Instant::now(), session.record.clocks);
    let line = think_quietly(session, Signal::stops, FIRST_ITERATIONS, |engine, control, report| {
        engine.choose_move_for(side, clocks, control, report)
    })?;
    if plays {
        let mover = side.unwrap_or(session.record.game().mover());
        moves::enter(session, |game| game.play_move(Some(mover), line.first_move()))?;
        session.record.clocks.of_mut(mover).into_iter().for_each(|clock| clock.spend(started.elapsed()));
        session.engine.expect_reply(session.record.game(), &line);
    }
    Ok(session.engine.variant().move_name(line.first_move()))
}

/// Without a move, of the one that a perfect defence plays.
pub fn judge(session: &mut Session, text: Option<&str>) -> Result<String> {
    let mv = text.map(|text| session.record.game().parse_legal(text)).transpose()?;
    let judgement = think(session, Signal::stops, |engine, control, _| match mv {
        Some(mv) => practice::judge(engine, mv, control, &mut |_| {}),
        None => practice::best_move(engine, control, &mut |_| {}),
    })?;
    let (variant, result) = (session.engine.variant(), practice::verdict(judgement.value));
    let (name, grade, words) = (variant.move_name(judgement.mv), judgement.grade, judgement.in_words(variant));
    if !session.engine.options().json {
        return Ok(format!("{name} {} {words}", grade.name()));
    }
    let result = (result != Wdl::Unknown).then(|| result.name());
    let retry = grade.asks_for_retry();
    Ok(json!({"move": name, "grade": grade.name(), "result": result, "retry": retry, "text": words}).to_string())
}

pub fn analyze(session: &mut Session, lines: usize, until: Until) -> Result<String> {
    let (stops, limits): (fn(Signal) -> bool, _) = match until {
        Until::Limits => (Signal::stops, session.engine.limits()),
        Until::Stop => (Signal::stops_endless, Limits::infinite()),
        Until::NextCommand => (|_| true, Limits::infinite()),
    };
    let inbox = session.inbox.clone();
    think(session, stops, |engine, control, report| {
        let lines = engine.analyze(&limits, lines, control, report)?;
        inbox.wait_until(|| until == Until::Limits || control.was_stopped());
        Ok(values(engine.variant(), engine.options().json, &lines, control))
    })
}

pub fn solve(session: &mut Session, all: bool) -> Result<String> {
    think(session, Signal::stops, |engine, control, report| {
        let (variant, mut latest) = (engine.variant(), Vec::new());
        let solutions = engine.solve(all, control, &mut |lines| {
            latest = lines.to_vec();
            report(lines);
        })?;
        if !engine.options().json {
            return Ok(one_a_line(&solutions, |solution| print::solution(variant, solution, control.nodes())));
        }
        let lines = solutions.iter().filter_map(|solution| {
            let line = latest.iter().find(|line| line.first_move() == solution.mv)?.clone();
            Some(if let SolvedValue::Wdl(verdict) = solution.value { line.with_wdl(verdict) } else { line })
        });
        Ok(json::analysis(variant, &lines.collect::<Vec<_>>(), control))
    })
}

pub fn perft(session: &mut Session, depth: u8) -> Result<String> {
    think(session, Signal::stops, |engine, control, _| Ok(engine.perft(depth, control)?.to_string()))
}

fn values(variant: &Variant, in_json: bool, lines: &[PvLine], control: &SearchControl) -> String {
    if in_json {
        json::analysis(variant, lines, control)
    } else {
        one_a_line(lines, |line| print::analysis(variant, line, control.nodes()))
    }
}

/// Runs a search, showing its thinking in `info` lines or to a person, as asked.
pub fn think<T>(
    session: &mut Session,
    stops: fn(Signal) -> bool,
    work: impl FnOnce(&mut Engine, &SearchControl, OnIteration) -> Result<T>,
) -> Result<T> {
    think_quietly(session, stops, Duration::ZERO, work)
}

fn think_quietly<T>(
    session: &mut Session,
    stops: fn(Signal) -> bool,
    quiet_for: Duration,
    work: impl FnOnce(&mut Engine, &SearchControl, OnIteration) -> Result<T>,
) -> Result<T> {
    session.search(stops, |Session { engine, output, frontend, unsent, .. }, control| {
        let (variant, in_json) = (engine.variant(), engine.options().json);
        if engine.options().info {
            return work(engine, control, &mut |lines| {
                values(variant, in_json, lines, control).lines().for_each(|line| unsent.extend(["info ", line, "\n"]));
                if control.elapsed() >= quiet_for && !unsent.is_empty() {
                    output.send(std::mem::take(unsent).trim_end());
                }
            });
        }
        let mut found = None;
        frontend.watch(variant, control, Box::new(|report| found = Some(work(engine, control, report))));
        found.context("the search was not run")?
    })
}
