//! An engine as one of the referee's players. The engine is started on demand, and restarted after a fault.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::client::{self, Client, Connection, CrashedOnFraction};
use super::config::EngineConfig;
use super::diagnosis;
use super::exchange_log::ExchangeLog;
use super::process::{Deadline, Process};
use super::transcript::Transcript;
use crate::engine::{Clock, Game, Variant};
use crate::rules::{Move, Side};
use crate::support::text::quote;
use crate::tools::arena::interrupt;
use crate::tools::arena::referee::fault::Fault;
use crate::tools::arena::referee::{Answer, GameSetup, Player};
use crate::tools::arena::suspension::Timestamp;
use crate::tools::terminal::progress::note;

/// A cluster's scheduler cancels a job by signalling its processes in any order, and a signalled engine can look
/// faulty. So a fault counts only if the runner is not interrupted within this time.
const FAULT_CONFIRMATION_TIME: Duration = Duration::from_secs(2);

/// A shorter suspension is put down to a busy machine. It is left off the engine's clock, but causes no replay.
const MIN_SUSPENSION_FOR_REPLAY: Duration = Duration::from_millis(500);

struct RunningEngine {
    connection: Connection,
    client: Box<dyn Client>,
}

/// What is known about an engine's failure.
#[derive(Clone, Default)]
pub struct Incident {
    pub transcript: Transcript,
    /// What the engine gave as its move, if it got that far.
    pub answer: Option<String>,
    /// What its author should change, in whole sentences.
    pub advice: Option<String>,
}

pub struct EnginePlayer {
    config: EngineConfig,
    variant: &'static Variant,
    log: Option<Arc<ExchangeLog>>,
    /// `None` before the first game, and after a fault. Dropping the value kills the process.
    running: Option<RunningEngine>,
    may_try_fractions: bool,
    was_late_by_suspension: bool,
    /// It may be zero where no result is stored.
    pub fault_confirmation_time: Duration,
    /// The latest failure in this game, or else the one for which the engine was restarted before it.
    pub incident: Option<Incident>,
}

impl EnginePlayer {
    pub fn new(config: &EngineConfig, variant: &'static Variant, log: Option<Arc<ExchangeLog>>) -> Self {
        Self {
            config: config.clone(),
            variant,
            log,
            running: None,
            may_try_fractions: true,
            was_late_by_suspension: false,
            fault_confirmation_time: FAULT_CONFIRMATION_TIME,
            incident: None,
        }
    }

    pub fn config(&self) -> &EngineConfig {
        &self.config
    }

    /// `None` unless the engine is running.
    pub fn process(&self) -> Option<&Process> {
        self.running.as_ref().map(|running| &running.connection.process)
    }

    pub fn can_set_up_positions(&self) -> bool {
        self.running.as_ref().is_some_and(|running| running.client.can_set_up_positions())
    }

    fn start(&mut self) -> Result<()> {
        self.incident = None;
        self.config.check_dialect(self.variant)?;
        // The error for a missing program already names the engine, so it must not get the context below.
        self.config.program()?;
        let name = quote(&self.config.name);
        let process =
            Process::start(&self.config, self.log.clone()).with_context(|| format!("engine {name} cannot start"))?;
        let connection = Connection::new(process, self.config.clone(), self.variant);
        let client = client::for_dialect(self.config.proto, self.may_try_fractions);
        self.running = Some(RunningEngine { connection, client });
        match self.attempt(|client, connection| client.handshake(connection)) {
            Err(error) if error.is::<CrashedOnFraction>() => {
                self.may_try_fractions = false;
                self.start()
            }
            result => result.with_context(|| self.cannot_start_message()),
        }
    }

    /// Runs an exchange other than a move. If it fails, the engine is stopped.
    fn attempt<T>(&mut self, exchange: impl FnOnce(&mut dyn Client, &mut Connection) -> Result<T>) -> Result<T> {
        let RunningEngine { connection, client } = self.running.as_mut().context("the engine is not running")?;
        exchange(client.as_mut(), connection).inspect_err(|error| self.stop_after(error.downcast_ref(), None, None))
    }

    /// Kills an engine that has failed, and records the incident. `game` is the one that it was asked to move in.
    fn stop_after(&mut self, fault: Option<&Fault>, game: Option<&Game>, answer: Option<String>) {
        let Some(mut running) = self.running.take() else { return };
        let (process, dialect) = (&mut running.connection.process, self.config.proto);
        // The diagnosis may close the engine's input, and its complaints about that would mislead.
        let stderr = process.transcript().stderr.clone();
        let advice = match (fault, game) {
            (Some(Fault::Time(_)), _) if process.has_hung() => Some(diagnosis::of_silence(process, dialect)),
            (Some(Fault::Crash(_)), _) => Some(diagnosis::of_crash(game, &process.transcript(), dialect)),
            (Some(Fault::IllegalMove(_)), Some(game)) => {
                Some(diagnosis::of_illegal_move(game, answer.as_deref(), &process.transcript(), dialect))
            }
            _ => None,
        };
        let transcript = Transcript { stderr, ..process.transcript().clone() };
        self.incident = Some(Incident { transcript, answer, advice });
    }

    fn cannot_start_message(&self) -> String {
        let (name, dialect) = (quote(&self.config.name), self.config.proto.name());
        format!("engine {name} cannot start a game of {} with proto={dialect}", self.variant.name)
    }

    /// Starts the engine and a game, and returns how it will depart from its limits. Each text follows its name.
    ///
    /// `custom_start` is an opening from a set-up position, if there is any.
    pub fn try_out(&mut self, custom_start: Option<&Game>) -> Result<Vec<String>> {
        let setup = |game| GameSetup { id: None, side: Side::First, seed: 0, game };
        let standard_start = Game::new(self.variant);
        self.new_game(&setup(&standard_start))?;

        let config = self.config.clone();
        let shortcomings = self.attempt(|client, connection| {
            client.check_board(connection)?;
            Ok(connection.quirks.check(&config)?.into_iter().chain(connection.shortcomings.clone()).collect())
        });
        let shortcomings = shortcomings.with_context(|| self.cannot_start_message())?;
        if let Some(game) = custom_start {
            self.new_game(&setup(game))?;
        }
        Ok(shortcomings)
    }

    /// Tries the engine out before any game is played, and warns of its shortcomings. Returns whether it has any.
    ///
    /// A warning in `warned` is not repeated.
    pub fn trial_run(mut self, custom_start: Option<&Game>, warned: &mut Vec<String>) -> Result<bool> {
        let shortcomings = self.try_out(custom_start).map_err(|error| match self.advice() {
            Some(advice) if !interrupt::is_requested() => anyhow!("{error:#}\nhint: {advice}"),
            _ => error,
        })?;
        for shortcoming in &shortcomings {
            let warning = format!("warning: engine {} {shortcoming}", quote(&self.config.name));
            if !warned.contains(&warning) {
                note(&warning);
                warned.push(warning);
            }
        }
        Ok(!shortcomings.is_empty())
    }

    /// What to change after the latest failure, if its cause was recognised.
    pub fn advice(&self) -> Option<&str> {
        self.incident.as_ref()?.advice.as_deref()
    }
}

impl Player for EnginePlayer {
    fn name(&self) -> &str {
        &self.config.name
    }

    fn initial_clock(&self) -> Option<Clock> {
        self.config.initial_clock()
    }

    /// An engine that has died since its last game is restarted. Only a failure after the restart is an error.
    fn new_game(&mut self, setup: &GameSetup) -> Result<()> {
        let side = self.variant.side_name(setup.side);
        let init: Vec<String> = self.config.init.iter().map(|line| line.replace("{side}", side)).collect();
        let start_game = |client: &mut dyn Client, connection: &mut Connection| {
            if let Some(id) = setup.id {
                connection.process.log_remark(&format!("game {id} begins, as {side}"));
            }
            client.new_game(connection, setup, &init)
        };
        self.incident = None;
        if self.attempt(start_game).is_ok() {
            return Ok(());
        }
        let cause_of_restart = self.incident.take();
        self.start()?;
        self.attempt(start_game).with_context(|| format!("engine {} cannot start a game", quote(self.name())))?;
        self.incident = cause_of_restart;
        Ok(())
    }

    fn request_move(&mut self, game: &Game, clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)> {
        let RunningEngine { connection, client } =
            self.running.as_mut().context("the engine was asked to move before its game began")?;
        let time_allowed = self.config.time_allowed(clocks[game.mover().index()]);
        let mut deadline = Deadline::new(&self.config, time_allowed);
        let reply = client.request_move(connection, game, clocks, &mut deadline);
        let search_info = std::mem::take(&mut connection.search_info);

        let end = if reply.is_ok() { connection.process.last_line_at } else { Timestamp::now() };
        let time_used = end.awake_since(deadline.asked_at);
        let time_suspended = end.suspended_since(deadline.asked_at);
        let is_late = match &reply {
            Ok(_) => time_allowed.is_some_and(|allowed| time_used + time_suspended > allowed),
            Err(fault) => matches!(fault, Fault::Time(_)),
        };
        self.was_late_by_suspension = is_late && time_suspended >= MIN_SUSPENSION_FOR_REPLAY;

        let answer = match reply.clone().and_then(|text| parse_move(game, &text)) {
            Ok(mv) => Answer::Move(mv, search_info),
            Err(Fault::Resign) => Answer::Forfeit(Fault::Resign),
            Err(fault) => {
                self.stop_after(Some(&fault), Some(game), reply.ok());
                if interrupt::wait(self.fault_confirmation_time) {
                    return Ok((Answer::Adjourn, Duration::ZERO));
                }
                Answer::Forfeit(fault)
            }
        };
        Ok((answer, time_used))
    }

    fn was_late_by_suspension(&self) -> bool {
        self.was_late_by_suspension
    }
}

impl Drop for EnginePlayer {
    fn drop(&mut self) {
        if let Some(running) = self.running.take() {
            running.connection.process.quit();
        }
    }
}

fn parse_move(game: &Game, text: &str) -> Result<Move, Fault> {
    if text.eq_ignore_ascii_case("resign") {
        return Err(Fault::Resign);
    }
    game.parse_legal(text).map_err(|error| Fault::IllegalMove(format!("{error:#}")))
}
