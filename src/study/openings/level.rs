//! Random openings that a search finds level, like those of XOT.

use anyhow::{Result, bail};

use crate::engine::{Engine, Game, Limits, NoHost, Variant};
use crate::search::{SearchControl, Stopped};
use crate::support::random::Random;
use crate::support::text::counted;

/// As many as XOT gives.
pub const USUAL_PLIES: usize = 8;

/// The nodes of each search, and the lead that it lets through. The quick ones spare most of the slow one's work.
const MESHES: [(u64, f64); 3] = [(1_000, 4.0), (12_000, 2.5), (150_000, 1.5)];

/// After this many draws there is taken to be no level opening.
const MOST_DRAWS: usize = 2_000;

/// Tells level positions from others. It has an engine of its own, with no tables from the machine,
/// so that it says the same everywhere.
pub struct Sieve(Engine);

impl Sieve {
    pub fn new(variant: &'static Variant) -> Result<Self> {
        let mut engine = Engine::new(variant, NoHost)?;
        engine.set_option("hash", "1")?;
        Ok(Self(engine))
    }

    /// After a stop, the answer means nothing.
    pub fn is_level(&mut self, game: &Game, control: &SearchControl) -> Result<bool> {
        self.0.new_game(game.variant());
        self.0.set_game(game.clone());
        for (nodes, lead) in MESHES {
            let limits = Limits { nodes: Some(nodes), ..Limits::default() };
            let line = self.0.analyze(&limits, 1, &control.sub_search(), &mut |_| {})?.swap_remove(0);
            // A proof has no error to allow for.
            if line.is_decided() || line.score().abs() > if line.is_exact { 2.0 } else { lead } {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// A game after so many random moves, in which neither side is ahead.
pub fn balanced(variant: &'static Variant, plies: usize, random: &mut Random, control: &SearchControl) -> Result<Game> {
    let (mut sieve, mut seen) = (Sieve::new(variant)?, std::collections::HashSet::new());
    for game in (0..MOST_DRAWS).filter_map(|_| Game::random(variant, plies, random)) {
        let is_level = seen.insert(game.key()) && sieve.is_level(&game, control)?;
        if control.was_stopped() {
            bail!(Stopped);
        } else if is_level {
            return Ok(game);
        }
    }
    bail!("found no level opening of {} in {}", counted(plies, "move"), variant.name)
}
