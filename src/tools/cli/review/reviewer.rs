//! Reviewing a game on all cores. Several single-threaded engines each analyse a different move.

use anyhow::Result;

use crate::engine::{Engine, Variant};
use crate::record::Record;
use crate::search::SearchControl;
use crate::study::review::{Review, Scope};
use crate::tools::cli::settings::Settings;
use crate::tools::machine;
use crate::tools::terminal::progress;

/// The largest value of the option `threads`.
const MAX_THREADS: usize = 256;

pub struct Reviewer<'a> {
    settings: &'a Settings,
    max_engines: usize,
    /// Each engine has its own tables, so no more are made than a game has moves.
    engines: Vec<Engine>,
}

impl<'a> Reviewer<'a> {
    pub fn new(settings: &'a Settings) -> Result<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        // The option `threads` gives the number of engines. It is one for each core, unless `--set` changes it.
        let mut first = machine::engine(Variant::standard())?;
        first.set_option("threads", &cores.to_string())?;
        settings.apply(&mut first)?;
        let max_engines = first.options().threads as usize;
        first.set_option("threads", "1")?;
        Ok(Self { settings, max_engines, engines: vec![first] })
    }

    /// Reviews a game, and meanwhile shows a progress bar with `label` beside it.
    pub fn review(&mut self, record: Record, scope: Scope, label: &str, control: &SearchControl) -> Result<Review> {
        while self.engines.len() < self.max_engines.min(record.ply()) {
            let mut engine = self.settings.engine(Variant::standard())?;
            engine.set_option("threads", "1")?;
            self.engines.push(engine);
        }
        for engine in &mut self.engines {
            engine.new_game(record.variant());
        }
        progress::with_progress_bar(label, |progress| Review::of(record, scope, &mut self.engines, control, progress))
    }
}
