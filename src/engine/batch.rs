//! Thinking about many positions at once.
//!
//! Each thread gets an engine and positions of its own. That scales far better than several threads in one search, and
//! it keeps every answer repeatable.

use anyhow::{Result, ensure};

use super::{Engine, Game, Limits};
use crate::search::{PvLine, SearchControl, SearchTables, Stopped};
use crate::support::platform::HAS_THREADS;
use crate::support::random::Random;
use crate::support::threads::map_in_order;

/// The limit for each position if none is set. Unlike a time limit, it gives the same answer on any machine.
const DEFAULT_NODES: u64 = 1_000_000;

const MEBIBYTES_ON_ANY_MACHINE: u64 = 256;

impl Engine {
    /// Runs `job` on every item, and gives the results to `deliver` in the order of the items. Each of the option
    /// `threads` has a single-threaded engine with `hash` MiB. This engine is one of them, and keeps its game.
    pub fn run_batch<T: Send, R: Send>(
        &mut self,
        items: impl Iterator<Item = T>,
        job: impl Fn(&mut Self, T) -> R + Sync,
        deliver: impl FnMut(R) -> Result<()>,
    ) -> Result<()> {
        let (threads, game) = (self.options.threads, self.game.clone());
        let most_items = items.size_hint().1.map_or(u64::MAX, |count| count as u64);
        let engines = if HAS_THREADS { self.tables_that_fit(threads.min(most_items)) } else { 1 };
        let mut others: Vec<Self> = (1..engines).map(|_| self.single_threaded_copy()).collect::<Result<_>>()?;

        self.options.threads = 1;
        let result = map_in_order(self, &mut others, items, job, deliver);
        self.options.threads = threads;
        self.set_game(game);
        result
    }

    /// How many of the `wanted` tables of `hash` MiB there is room for. Half of the machine's memory is left to others.
    fn tables_that_fit(&self, wanted: u64) -> u64 {
        let room = match self.resource_limits {
            Some(limits) => limits.hash,
            // Asking the system takes longer than a small batch does.
            None if wanted * self.options.hash <= MEBIBYTES_ON_ANY_MACHINE => return wanted,
            None => self.host.memory_size().map_or(u64::MAX, |bytes| (bytes >> 20) / 2),
        };
        wanted.min(room / self.options.hash)
    }

    /// It has empty tables, and shares this engine's tablebases. It has no book, since a batch plays no moves.
    fn single_threaded_copy(&self) -> Result<Self> {
        let mut options = self.options.clone();
        options.threads = 1;
        Ok(Self {
            game: self.game.clone(),
            tables: SearchTables::new(options.hash as usize)?,
            scratch_tables: None,
            options,
            strength: self.strength,
            host: self.host.share(),
            resource_limits: self.resource_limits,
            custom_book: Vec::new(),
            random: Random::new(0, 0),
            ponder_target: None,
            attempts: [None; 2],
            bot: None,
        })
    }

    /// Like [`Self::analyze`], but from empty tables, so that the answer does not depend on earlier searches. A game
    /// that is over has no lines. A stop is an error, since it would give an answer of less than the asked quality.
    pub fn analyze_afresh(
        &mut self,
        game: Game,
        limits: &Limits,
        multi_pv: usize,
        control: &SearchControl,
    ) -> Result<Vec<PvLine>> {
        self.set_game(game);
        if self.game.is_over() {
            return Ok(Vec::new());
        }
        let limits = limits.clone().or_nodes(DEFAULT_NODES);
        self.tables.clear_for(limits.most_nodes());
        let lines = self.analyze(&limits, multi_pv, control, &mut |_| {});
        self.tables.clear();
        ensure!(!control.was_stopped(), Stopped);
        lines
    }
}
