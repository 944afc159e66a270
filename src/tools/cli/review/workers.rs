//! The engines that review on this machine, one for each core, with a bar for their progress.

use anyhow::Result;

use crate::engine::{Engine, Variant};
use crate::record::Record;
use crate::search::SearchControl;
use crate::study::review::{Review, Scope};
use crate::tools::cli::settings::Settings;
use crate::tools::machine;
use crate::tools::terminal::progress;

/// The most that the option `threads` takes.
const MOST_THREADS: usize = 256;

pub struct Crew<'a> {
    settings: &'a Settings,
    size: usize,
    /// Each takes memory, so it is made when a game has a move for it.
    engines: Vec<Engine>,
}

impl<'a> Crew<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
        let mut first = machine::engine(Variant::standard())?;
        first.set_option("threads", &cores.to_string())?;
        settings.apply(&mut first)?;
        let size = first.options().threads as usize;
        first.set_option("threads", "1")?;
        Ok(Self { settings, size, engines: vec![first] })
    }

    /// `label` stands beside the bar.
    pub fn review(&mut self, record: Record, scope: Scope, label: &str, control: &SearchControl) -> Result<Review> {
        while self.engines.len() < self.size.min(record.ply()) {
            let mut engine = self.settings.engine(Variant::standard())?;
            engine.set_option("threads", "1")?;
            self.engines.push(engine);
        }
        self.engines.iter_mut().for_each(|engine| engine.new_game(record.variant()));
        progress::counting(label, |progress| Review::of(record, scope, &mut self.engines, control, progress))
    }
}
