//! Tests whether the engine keeps to each kind of limit.
//!
//! A limit that the user gave is tested as a match would apply it. Any other is tested with a value of our own, and
//! more leniently, since a match can do without it.

use std::time::Duration;

use super::sparring::{self, Length};
use super::verdict::{Status, Verdict};
use super::{Outcome, Subject, positions};
use crate::engine::Game;
use crate::record::thinking::{Depth, MoveStats};
use crate::rules::Side;
use crate::support::text::pluralise;
use crate::tools::arena::engines::config::{Dialect, EngineConfig};
use crate::tools::arena::engines::player::EnginePlayer;
use crate::tools::arena::referee::RefereedGame;
use crate::tools::arena::referee::fault::Fault;

const LENIENT_MARGIN_MS: u64 = 1000;
const MOVES_PER_OWN_LIMIT: u32 = 3;
/// No move is begun after this time, so that a long limit does not make a long test.
const TIME_PER_OWN_LIMIT: Duration = Duration::from_secs(3);
const TIME_PER_GIVEN_LIMIT: Duration = Duration::from_secs(10);
/// Engines look at their node count only now and then.
const NODES_TOLERANCE: u64 = 10;

/// The values to try, in order. The later ones are for engines that take only whole seconds, or no increment.
fn own_values(key: &str) -> &'static [&'static str] {
    match key {
        "depth" => &["3"],
        "nodes" => &["10000"],
        "movetime" => &["200", "1000"],
        _ => &["1+0.02", "2"],
    }
}

pub fn test(subject: &Subject, key: &str) -> Outcome {
    if subject.config.limits().any(|limit| limit == key) {
        let mut engine = subject.player(&subject.config);
        let shortcomings = engine.try_out(None).map_err(|error| sparring::failure_to_start(&engine, &error))?;
        let refereed = play(subject, &mut engine, Length::Timed(u32::MAX, TIME_PER_GIVEN_LIMIT))?;
        if let Some(verdict) = sparring::forfeit(&engine, &refereed) {
            return Err(verdict);
        }
        return match shortcomings.iter().find(|text| text.contains(key)) {
            Some(shortcoming) => Err(Verdict::new(Status::Skip, format!("it {shortcoming}"))),
            None => judge(subject, &refereed, engine.config(), key),
        };
    }

    let mut engine = start_with_own_value(subject, key)?;
    // A clock is tested through a whole game, so that it runs low.
    let moves = if key == "tc" { u32::MAX } else { MOVES_PER_OWN_LIMIT };
    let refereed = play(subject, &mut engine, Length::Timed(moves, TIME_PER_OWN_LIMIT))?;
    // These protocols give an engine no way to say that it lacks a limit, and many engines lack these.
    let may_be_ignored =
        matches!((subject.config.proto, key), (Dialect::Uci, "depth" | "nodes") | (Dialect::NBoard, "tc"));
    if may_be_ignored && let Some(Fault::Time(how)) = &refereed.fault {
        return Err(Verdict::new(Status::Skip, format!("it seems to ignore {key}, so give it another limit: {how}")));
    }
    match sparring::forfeit(&engine, &refereed) {
        Some(mut verdict) => {
            verdict.summary += &format!(", with {}", describe(engine.config(), key));
            Err(verdict)
        }
        None => judge(subject, &refereed, engine.config(), key),
    }
}

/// Starts the engine with this limit alone. The test is skipped if the engine cannot be told of it.
fn start_with_own_value(subject: &Subject, key: &str) -> Result<EnginePlayer, Box<Verdict>> {
    let skip = |why: String| Verdict::new(Status::Skip, why);
    let mut config = EngineConfig { depth: None, nodes: None, movetime: None, tc: None, ..subject.config.clone() };
    config.timemargin = config.timemargin.max(Some(LENIENT_MARGIN_MS));
    if let Some(why) = config.why_unfit(key) {
        return Err(skip(why));
    }
    let mut why = None;
    for value in own_values(key) {
        config.set(key, value).map_err(|error| skip(error.to_string()))?;
        let mut engine = subject.player(&config);
        match engine.try_out(None) {
            Ok(shortcomings) if shortcomings.is_empty() => return Ok(engine),
            Ok(shortcomings) => why = why.or(shortcomings.into_iter().next()),
            Err(error) if error.is::<Fault>() => return Err(sparring::failure_to_start(&engine, &error)),
            Err(error) => return Err(skip(error.root_cause().to_string())),
        }
    }
    Err(skip(format!("it {}", why.unwrap_or_default())))
}

/// The opening takes the engine out of its book.
fn play(subject: &Subject, engine: &mut EnginePlayer, length: Length) -> Result<RefereedGame, Box<Verdict>> {
    let opening = positions::ordinary(subject.variant).find(|game| game.mover() == Side::First);
    let opening = opening.unwrap_or_else(|| Game::new(subject.variant));
    sparring::play(engine, &opening, Side::First, length).map_err(|error| sparring::failure_to_start(engine, &error))
}

fn describe(config: &EngineConfig, key: &str) -> String {
    let value = match key {
        "depth" => config.depth.map(|depth| depth.to_string()),
        "nodes" => config.nodes.map(|nodes| nodes.to_string()),
        "movetime" => config.movetime.map(|millis| millis.to_string()),
        _ => config.tc.map(|[main, increment]| format!("{main}+{increment}")),
    };
    format!("{key}={}", value.unwrap_or_default())
}

/// Compares a game without a fault with the limit that `config` has for `key`.
fn judge(subject: &Subject, refereed: &RefereedGame, config: &EngineConfig, key: &str) -> Outcome {
    let limit = describe(config, key);
    let stats = (0..refereed.game.history().len()).map(|plies| refereed.thinking.get(plies));
    let own_stats = stats.zip(refereed.game.history()).filter(|(_, played)| played.side == Side::First);
    let own_stats: Vec<MoveStats> = own_stats.map(|(stats, _)| stats).collect();
    let times: Vec<Duration> =
        own_stats.iter().filter_map(|stats| stats.seconds).map(Duration::from_secs_f64).collect();

    if let Some(excess) = own_stats.iter().find_map(|stats| reported_excess(stats, config, key)) {
        let verdict = Verdict::new(Status::Warn, format!("with {limit} it reported {excess}"));
        return Err(verdict.with_advice("The referee cannot enforce this limit, so the engine must keep to it."));
    }

    let overrun = longest_overrun(config, &times);
    if overrun > subject.config.margin() {
        let verdict = Verdict::new(Status::Warn, format!("with {limit} it was {} ms late", overrun.as_millis()));
        return Err(verdict.with_advice("A match with so short a limit would need a larger timemargin=."));
    }
    let longest = times.iter().max().copied().unwrap_or_default();
    Ok(format!("{} with {limit}; the longest took {} ms", pluralise(times.len(), "move"), longest.as_millis()))
}

/// What the engine itself has reported of a search that went past its limit.
fn reported_excess(stats: &MoveStats, config: &EngineConfig, key: &str) -> Option<String> {
    match (key, &stats.depth, stats.nodes) {
        ("depth", &Some(Depth::Plies(plies)), _) if u64::from(plies) > config.depth? => Some(format!("depth {plies}")),
        ("nodes", _, Some(nodes)) if nodes > NODES_TOLERANCE * config.nodes? => Some(format!("{nodes} nodes")),
        _ => None,
    }
}

/// The most by which a move exceeded its time, without the margin.
fn longest_overrun(config: &EngineConfig, times: &[Duration]) -> Duration {
    let mut clock = config.initial_clock();
    let mut longest = Duration::ZERO;
    for &time in times {
        if let Some(allowed) = config.time_allowed(clock) {
            longest = longest.max(time.saturating_sub(allowed - config.margin()));
        }
        if let Some(clock) = &mut clock {
            clock.spend(time);
        }
    }
    longest
}
