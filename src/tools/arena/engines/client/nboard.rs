//! The GUI's side of NBoard's protocol.

use anyhow::{Result, bail, ensure};

use super::{Client, Connection, search_info};
use crate::engine::{Clock, Game, Variant};
use crate::record::ggf;
use crate::support::text::quote;
use crate::tools::arena::engines::process::Deadline;
use crate::tools::arena::referee::GameSetup;
use crate::tools::arena::referee::fault::Fault;

const MAX_NBOARD_DEPTH: u64 = 60;

#[derive(Default)]
pub struct NBoard {
    is_sowflip: bool,
    pings: u64,
}

impl NBoard {
    /// Waits until the engine has processed every command so far, as `isready` does in UCI.
    fn synchronise(&mut self, engine: &mut Connection) -> Result<()> {
        self.pings += 1;
        engine.process.send(&format!("ping {}", self.pings));
        let pong = format!("pong {}", self.pings);
        let mut deadline = engine.command_deadline();
        loop {
            let line = engine.process.receive(&mut deadline)?;
            // Some engines report their name only after `set depth`.
            if let Some(reported_name) = line.strip_prefix("set myname ") {
                self.is_sowflip = engine.identify(reported_name);
            }
            if line == pong {
                return Ok(());
            }
            if self.is_sowflip
                && let Some(error) = line.strip_prefix("status error: ")
            {
                bail!("it said {}", quote(error));
            }
        }
    }
}

impl Client for NBoard {
    fn handshake(&mut self, engine: &mut Connection) -> Result<()> {
        engine.process.send("nboard 2");
        self.synchronise(engine)?;
        // The protocol cannot ask which board sizes an engine supports, and other engines assume 8×8.
        ensure!(
            self.is_sowflip || engine.variant == Variant::standard(),
            "NBoard's protocol serves other engines only on 8x8"
        );
        // NTest does not move until it has a depth.
        ensure!(self.is_sowflip || engine.config.has_limit(), "it needs a limit: depth or tc");
        if let Some(depth) = engine.config.depth.or(engine.config.tc.map(|_| MAX_NBOARD_DEPTH)) {
            ensure!(depth <= MAX_NBOARD_DEPTH, "NBoard's protocol has no depth above {MAX_NBOARD_DEPTH}");
            engine.process.send(&format!("set depth {depth}"));
        }
        for (name, value) in &engine.config.option {
            ensure!(
                self.is_sowflip || name == "contempt",
                "NBoard's protocol has no option {}; use arg= or init=",
                quote(name)
            );
            let prefix = if name == "contempt" { "" } else { "option " };
            engine.process.send(&format!("set {prefix}{name} {value}"));
        }
        self.synchronise(engine)
    }

    fn new_game(&mut self, engine: &mut Connection, setup: &GameSetup, init: &[String]) -> Result<()> {
        if self.is_sowflip {
            engine.process.send("newgame");
        }
        if self.is_sowflip
            && let Some(seed) = engine.seed_for(setup)
        {
            engine.process.send(&format!("set option seed {seed}"));
        }
        for line in init {
            engine.process.send(line);
        }
        self.synchronise(engine)
    }

    fn request_move(
        &mut self,
        engine: &mut Connection,
        game: &Game,
        clocks: [Option<Clock>; 2],
        deadline: &mut Deadline,
    ) -> Result<String, Fault> {
        engine.process.send(&format!("set game {}\ngo", ggf::for_engine(game, clocks[game.mover().index()])));
        loop {
            if let Some(mv) = search_info::read_nboard(&engine.process.receive(deadline)?, &mut engine.search_info) {
                return Ok(mv.to_owned());
            }
        }
    }
}
