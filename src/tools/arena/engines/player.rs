//! An engine as one of the referee's players. The engine is started on demand, and restarted after a fault.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use super::client::{self, Client, Connection};
use super::config::EngineConfig;
use super::exchange_log::ExchangeLog;
use super::process::{Deadline, Process};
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

pub struct EnginePlayer {
    config: EngineConfig,
    variant: &'static Variant,
    log: Option<Arc<ExchangeLog>>,
    /// `None` before the first game, and after a fault. Dropping the value kills the process.
    running: Option<RunningEngine>,
    was_late_by_suspension: bool,
}

impl EnginePlayer {
    pub fn new(config: &EngineConfig, variant: &'static Variant, log: Option<Arc<ExchangeLog>>) -> Self {
        Self { config: config.clone(), variant, log, running: None, was_late_by_suspension: false }
    }

    fn start(&self) -> Result<RunningEngine> {
        self.config.check_dialect(self.variant)?;
        // The error for a missing program already names the engine, so it must not get the context below.
        self.config.program()?;
        let name = quote(&self.config.name);
        let process =
            Process::start(&self.config, self.log.clone()).with_context(|| format!("engine {name} cannot start"))?;
        let mut connection = Connection::new(process, self.config.clone(), self.variant);
        let mut client = client::for_dialect(self.config.proto);
        client.handshake(&mut connection).with_context(|| self.cannot_start_message())?;
        Ok(RunningEngine { connection, client })
    }

    fn cannot_start_message(&self) -> String {
        let (name, dialect) = (quote(&self.config.name), self.config.proto.name());
        format!("engine {name} cannot start a game of {} with proto={dialect}", self.variant.name)
    }

    /// Starts the engine once before any game is played, to find out what it cannot do, and warns of its quirks.
    ///
    /// `custom_start` is an opening from a set-up position, if there is any. A warning in `warned` is not repeated.
    pub fn trial_run(mut self, custom_start: Option<&Game>, warned: &mut Vec<String>) -> Result<()> {
        let setup = |game| GameSetup { id: None, side: Side::First, seed: 0, game };
        let standard_start = Game::new(self.variant);
        self.new_game(&setup(&standard_start))?;

        let cannot_start = self.cannot_start_message();
        let RunningEngine { connection, client } = self.running.as_mut().context("the engine is not running")?;
        client.check_board(connection).context(cannot_start.clone())?;
        if let Some(quirk) = connection.quirks.check(&self.config).context(cannot_start)? {
            let warning = format!("warning: engine {} {quirk}", quote(&self.config.name));
            if !warned.contains(&warning) {
                note(&warning);
                warned.push(warning);
            }
        }
        if let Some(game) = custom_start {
            self.new_game(&setup(game))?;
        }
        Ok(())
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
        let start_game = |RunningEngine { connection, client }: &mut RunningEngine| {
            if let Some(id) = setup.id {
                connection.process.log_remark(&format!("game {id} begins, as {side}"));
            }
            client.new_game(connection, setup, &init)
        };
        if let Some(running) = &mut self.running
            && start_game(running).is_ok()
        {
            return Ok(());
        }
        self.running = None;
        let mut running = self.start()?;
        start_game(&mut running).with_context(|| format!("engine {} cannot start a game", quote(self.name())))?;
        self.running = Some(running);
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

        let answer = match reply.and_then(|text| parse_move(game, &text)) {
            Ok(mv) => Answer::Move(mv, search_info),
            Err(Fault::Resign) => Answer::Forfeit(Fault::Resign),
            Err(fault) => {
                self.running = None;
                if interrupt::wait(FAULT_CONFIRMATION_TIME) {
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
