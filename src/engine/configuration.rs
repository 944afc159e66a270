//! Setting the engine up between searches: its game, its options and its random choices.

use anyhow::{Context, Result, ensure};

use super::options::BUILT_IN;
use super::{
    Bot, Engine, FULL_STRENGTH, Game, Limits, MAX_RATING, OptionSpec, Options, ResourceLimits, Strength,
    TablebaseChoice, Variant,
};
use crate::search::SearchTables;
use crate::support::random::{Random, fresh_seed};

impl Engine {
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn variant(&self) -> &'static Variant {
        self.game.variant()
    }

    pub fn new_game(&mut self, variant: &'static Variant) {
        self.game = Game::new(variant);
        self.reset_for(variant);
        self.ponder_target = None;
    }

    /// Changes the game. The tables are kept if the variant is the same.
    pub fn set_game(&mut self, game: Game) {
        if game.variant() != self.variant() {
            self.reset_for(game.variant());
        }
        self.game = game;
    }

    /// Drops all that earlier searches have found.
    pub fn clear_tables(&mut self) {
        self.tables.clear();
        self.attempts = [None; 2];
    }

    fn reset_for(&mut self, variant: &'static Variant) {
        self.clear_tables();
        self.host.prepare_tablebase(variant);
        self.align_level_and_rating(variant);
    }

    pub fn strength(&self) -> Strength {
        self.strength
    }

    pub fn set_strength(&mut self, strength: Strength) {
        self.strength = strength;
        self.align_level_and_rating(self.variant());
    }

    /// Each variant has its own ratings for the levels.
    fn align_level_and_rating(&mut self, variant: &Variant) {
        let is_full_strength = self.strength == Strength::Level(FULL_STRENGTH);
        self.options.level = self.strength.level(variant);
        self.options.rating = if is_full_strength { MAX_RATING } else { self.strength.rating(variant) };
    }

    pub fn set_bot(&mut self, bot: Bot) {
        self.bot = Some(bot);
    }

    /// The name to give a client.
    pub fn name(&self) -> &str {
        self.bot.as_ref().map_or("Sowflip", |bot| &bot.name)
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The search limits that the options set.
    pub fn limits(&self) -> Limits {
        Limits::from_options(&self.options)
    }

    /// Limits what may be set from now on. Options that are already set stay as they are.
    pub fn restrict_resources(&mut self, limits: ResourceLimits) {
        self.resource_limits = Some(limits);
    }

    /// An error leaves every option as it was.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let spec = OptionSpec::named(name)?;
        let mut options = self.options.clone();
        spec.set(&mut options, value)?;
        if let Some(limits) = self.resource_limits {
            limits.check(spec, &options)?;
        }
        match spec.name {
            "hash" => self.resize_tables(options.hash)?,
            "bookfile" if value.eq_ignore_ascii_case(BUILT_IN) => self.custom_book.clear(),
            "bookfile" => self.custom_book = self.host.read_book(value)?,
            "tablebase" => {
                self.host.choose_tablebase(TablebaseChoice::of(value), self.game.variant())?;
                self.reset_for(self.variant());
            }
            _ => {}
        }
        self.options = options;
        match spec.name {
            "seed" => self.restart_random(),
            "level" => self.set_strength(Strength::Level(self.options.level)),
            "rating" => self.set_strength(Strength::Rating(self.options.rating)),
            _ => {}
        }
        Ok(())
    }

    fn resize_tables(&mut self, mebibytes: u64) -> Result<()> {
        let memory = self.host.memory_size().map(|bytes| bytes >> 20);
        if let Some(memory) = memory {
            ensure!(mebibytes < memory, "hash {mebibytes} MiB is more than the {memory} MiB of memory here");
        }
        self.tables = SearchTables::new(usize::try_from(mebibytes).unwrap_or(usize::MAX))
            .with_context(|| format!("hash {mebibytes} MiB"))?;
        // Touching memory that may not be there could get the process killed.
        if memory.is_some() {
            self.tables.prefault();
        }
        Ok(())
    }

    /// Goes back to the beginning of the stream of random choices.
    pub fn restart_random(&mut self) {
        self.random = Random::new(self.options.seed.unwrap_or_else(fresh_seed), 0);
    }

    /// A generator for one choice. However many numbers that takes, the stream advances by one step.
    pub fn next_random(&mut self) -> Random {
        Random::new(self.random.bits(), 0)
    }
}
