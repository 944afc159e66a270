//! Tests whether an engine will survive a match, with the same players and referee that a match uses.
//!
//! The tests of the `rules` and of the `limits` play `sparring` games from chosen `positions`. Each gives a `verdict`.

mod coordinates;
mod limits;
mod positions;
mod rules;
mod sparring;
mod verdict;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::engines::config::{Dialect, EngineConfig, LIMIT_KEYS};
use super::engines::exchange_log::ExchangeLog;
use super::engines::player::EnginePlayer;
use super::interrupt;
use super::referee::fault::Fault;
use crate::engine::Variant;
use crate::rules::Side;
use crate::support::text::quote;
use verdict::{Status, Verdict};

/// An author is waiting, so silence counts as a hang sooner than in a match.
const DEFAULT_TIMEOUT_SECONDS: f64 = 10.0;
const MAX_TIME_TO_QUIT: Duration = Duration::from_secs(3);

const QUICK_DEPTH: u64 = 2;
const QUICK_NODES: u64 = 10_000;
const QUICK_MOVETIME_MS: u64 = 20;
const QUICK_CLOCK: [f64; 2] = [1.0, 0.0];

/// A test that passes gives its summary.
type Outcome = Result<String, Box<Verdict>>;

/// The engine under test.
struct Subject {
    config: EngineConfig,
    variant: &'static Variant,
    log: Option<Arc<ExchangeLog>>,
}

impl Subject {
    fn player(&self, config: &EngineConfig) -> EnginePlayer {
        let mut player = EnginePlayer::new(config, self.variant, self.log.clone());
        player.fault_confirmation_time = Duration::ZERO;
        player
    }

    /// Settings under which whole games take little time, and only a hang is too slow.
    fn quick_config(&self) -> EngineConfig {
        let mut config = self.config.clone();
        let dialect = config.proto;
        // A UCI engine with any other limit may not know `depth`.
        let takes_depth = matches!(dialect, Dialect::Native | Dialect::NBoard) || config.depth.is_some();
        config.depth = takes_depth.then_some(QUICK_DEPTH);
        config.nodes = config.nodes.map(|nodes| nodes.min(QUICK_NODES));
        config.tc = config.tc.map(|_| QUICK_CLOCK);
        config.movetime = Some(QUICK_MOVETIME_MS);
        if config.why_unfit("movetime").is_some() {
            config.movetime = None;
        }
        config.timemargin = Some(config.silence_timeout().as_millis() as u64 * 2);
        config
    }

    /// Starts the engine as a match would, and returns a player for the tests of the rules.
    fn handshake(&self) -> Result<(EnginePlayer, String), Box<Verdict>> {
        let summary = format!("it starts a game of {} with proto={}", self.variant.name, self.config.proto.name());
        let (mut as_given, mut quick) = (self.player(&self.config), self.player(&self.quick_config()));
        let Err(error) = as_given.try_out(None) else {
            // An engine that fails on a limit that it was not given will fail that limit's own test.
            return Ok((if quick.try_out(None).is_ok() { quick } else { as_given }, summary));
        };
        // Some protocols need a limit, but its choice can wait until there is a match.
        if !self.config.has_limit() && !error.is::<Fault>() && quick.try_out(None).is_ok() {
            return Ok((quick, summary + "; a match must also give it a limit"));
        }
        Err(sparring::failure_to_start(&as_given, &error))
    }
}

/// Reports the tests as they finish.
struct Report<F> {
    print: F,
    failures: usize,
    /// After a failure that would only fail them too, further tests are not run.
    is_blocked: bool,
}

impl<F: Fn(&str)> Report<F> {
    fn run(&mut self, name: &str, test: impl FnOnce() -> Outcome) -> Result<()> {
        let outcome = if self.is_blocked { Err(Verdict::new(Status::Skip, "not tried")) } else { test() };
        // An interrupt kills the engine, which would look like its fault.
        ensure!(!interrupt::is_requested(), "interrupted");
        let verdict = outcome.map_or_else(|verdict| verdict, |summary| Verdict::new(Status::Pass, summary));
        self.failures += usize::from(verdict.status == Status::Fail);
        (self.print)(&verdict.describe(name));
        Ok(())
    }

    fn run_or_block(&mut self, name: &str, test: impl FnOnce() -> Outcome) -> Result<()> {
        self.run(name, test)?;
        self.is_blocked = self.failures > 0;
        Ok(())
    }
}

/// Runs every test, passes its verdict to `print`, and returns the number of failures.
pub fn run(
    mut config: EngineConfig,
    variant: &'static Variant,
    log: Option<Arc<ExchangeLog>>,
    print: impl Fn(&str),
) -> Result<usize> {
    config.timeout.get_or_insert(DEFAULT_TIMEOUT_SECONDS);
    let subject = &Subject { config, variant, log };
    let mut report = Report { print, failures: 0, is_blocked: false };

    let engine = &mut subject.player(&subject.config);
    report.run_or_block("handshake", || {
        let (started, summary) = subject.handshake()?;
        *engine = started;
        Ok(summary)
    })?;
    let can_start = !report.is_blocked;

    let [as_first, as_second] = variant.sides.map(|side| format!("game as {side}"));
    let repeated_turns = if variant.game == "Kalah" { "extra turns" } else { "passes" };
    report.run_or_block(&as_first, || rules::whole_game(subject, engine, Side::First))?;
    report.run_or_block("new game", || rules::new_game(subject, engine))?;
    report.run_or_block(&as_second, || rules::whole_game(subject, engine, Side::Second))?;
    report.run_or_block("openings", || rules::openings(subject, engine))?;
    report.run_or_block(repeated_turns, || rules::repeated_turns(subject, engine))?;
    report.run_or_block("the end", || rules::the_end(subject, engine))?;
    report.run("clean output", || clean_output(engine))?;
    report.run("set-up", || rules::set_up_position(subject, engine))?;
    for key in LIMIT_KEYS {
        report.run(if key == "tc" { "clock" } else { key }, || limits::test(subject, key))?;
    }
    report.is_blocked = !can_start;
    report.run("quit", || quit(engine))?;
    Ok(report.failures)
}

fn clean_output(engine: &EnginePlayer) -> Outcome {
    if !engine.config().proto.is_gtp_like() {
        return Err(Verdict::new(Status::Skip, "this protocol allows other lines between replies"));
    }
    let Some(line) = engine.process().and_then(|process| process.transcript().first_stray_line.clone()) else {
        return Ok("its stdout has only replies".to_owned());
    };
    Err(Verdict::new(Status::Warn, format!("it wrote {} on stdout", quote(&line))).with_advice(
        "Send debug prints to stderr. A match skips them on stdout, but loses track if one begins with '=' or '?', \
         or ends in an empty line.",
    ))
}

/// The input stays open, as it does under a GUI, so that an engine cannot pass by noticing the end of its input.
fn quit(engine: &mut EnginePlayer) -> Outcome {
    engine.try_out(None).map_err(|error| sparring::failure_to_start(engine, &error))?;
    let process = engine.process().ok_or_else(|| Verdict::new(Status::Skip, "it is not running"))?;
    let limit = engine.config().silence_timeout().min(MAX_TIME_TO_QUIT);
    process.send("quit");
    let mut verdict = match process.wait_for_exit(limit) {
        Some(status) if status.success() => return Ok("it exits".to_owned()),
        Some(status) => Verdict::new(Status::Warn, format!("it ended with an error ({status})"))
            .with_advice("Exit with code 0 on 'quit'."),
        None if engine.config().proto == Dialect::NBoard => {
            return Err(Verdict::new(Status::Skip, "it ignores 'quit', which NBoard's protocol does not need"));
        }
        None => Verdict::new(Status::Fail, format!("still running {} s after 'quit'", limit.as_secs_f64()))
            .with_advice("Exit on 'quit'. A match has to kill it, and under a GUI it may be left running."),
    };
    verdict.transcript = process.transcript().clone();
    Err(verdict)
}
