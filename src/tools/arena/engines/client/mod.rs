//! The GUI's side of each engine protocol.

mod gtp;
mod nboard;
mod search_info;
mod uci;

use anyhow::Result;

use super::config::{Dialect, EngineConfig};
use super::process::{Deadline, Process};
use super::quirks::EngineQuirks;
use crate::engine::{Clock, Game, Variant};
use crate::record::thinking::MoveStats;
use crate::support::random::Random;
use crate::tools::arena::referee::GameSetup;
use crate::tools::arena::referee::fault::Fault;

pub use gtp::CrashedOnFraction;

/// The name that Sowflip reports in every protocol.
const SOWFLIP_NAME: &str = "Sowflip";

/// Speaks one protocol to a running engine.
pub trait Client: Send {
    /// Greets the engine, and sets its variant, options and limits. An error says what the engine cannot do.
    fn handshake(&mut self, engine: &mut Connection) -> Result<()>;

    /// Starts a game, and then sends the user's `init` lines.
    fn new_game(&mut self, engine: &mut Connection, setup: &GameSetup, init: &[String]) -> Result<()>;

    fn can_set_up_positions(&self) -> bool {
        true
    }

    /// Checks that the engine really plays on the board size that it accepted. A game must just have been started.
    fn check_board(&mut self, _engine: &mut Connection) -> Result<()> {
        Ok(())
    }

    /// Asks for a move, and returns it as the engine wrote it. The search's figures go into `engine.search_info`.
    fn request_move(
        &mut self,
        engine: &mut Connection,
        game: &Game,
        clocks: [Option<Clock>; 2],
        deadline: &mut Deadline,
    ) -> Result<String, Fault>;
}

/// `may_try_fractions` is false once a GTP engine has failed with [`CrashedOnFraction`].
pub fn for_dialect(dialect: Dialect, may_try_fractions: bool) -> Box<dyn Client> {
    match dialect {
        Dialect::Native | Dialect::Gtp => Box::new(gtp::Gtp::new(may_try_fractions)),
        Dialect::Uci => Box::<uci::Uci>::default(),
        Dialect::NBoard => Box::<nboard::NBoard>::default(),
    }
}

/// A running engine, with the state that every protocol needs.
pub struct Connection {
    pub process: Process,
    config: EngineConfig,
    variant: &'static Variant,
    pub quirks: EngineQuirks,
    /// The score, depth and node count that the engine has reported for the current move.
    pub search_info: MoveStats,
    /// What the handshake has found that the engine cannot be told of its limits. Each follows the engine's name.
    pub shortcomings: Vec<String>,
}

impl Connection {
    pub fn new(process: Process, config: EngineConfig, variant: &'static Variant) -> Self {
        let (quirks, search_info) = Default::default();
        Self { process, config, variant, quirks, search_info, shortcomings: Vec::new() }
    }

    /// Looks up the engine's quirks by the name that it reports, and returns whether the engine is Sowflip.
    fn identify(&mut self, reported_name: &str) -> bool {
        self.quirks = EngineQuirks::for_engine(reported_name, self.config.proto);
        reported_name.split(' ').next() == Some(SOWFLIP_NAME)
    }

    /// The deadline for any reply other than a move.
    fn command_deadline(&self) -> Deadline {
        Deadline::new(&self.config, None)
    }

    /// Sowflip gets a new seed for each game, so that no game depends on the games before it.
    ///
    /// A numeric seed from the user is mixed in. The user's `seed=random` is left alone, and gives `None`.
    fn seed_for(&self, setup: &GameSetup) -> Option<u64> {
        match self.config.option.iter().find(|(name, _)| name.eq_ignore_ascii_case("seed")) {
            Some((_, user_seed)) => Some(Random::new(user_seed.parse().ok()?, setup.seed).bits()),
            None => Some(setup.seed),
        }
    }
}
