//! Finding the tablebase that the option asks for, without keeping a timed search waiting.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::app::files::shown;
use crate::app::files::tablebase::{Header, TablebaseFile, default_path};
use crate::engine::Variant;
use crate::games::oware::tablebase::{MOST_SEEDS, bytes_below};
use crate::search::{Control, Tablebase};

#[derive(Default)]
pub struct Tablebases {
    /// What the option names; `None` to look in the user's cache folder.
    chosen: Option<Tablebase>,
    /// By variant, the tables found there. Each is set once its checksum has been read.
    cached: HashMap<&'static str, Arc<OnceLock<Tablebase>>>,
}

/// Opens a table, which must be for `variant` if that is one with tables.
pub fn open(path: &Path, variant: &Variant) -> Result<TablebaseFile> {
    TablebaseFile::open(path, |Header { variant: own, seeds, .. }| {
        let known = Variant::named(own).ok().filter(|own| own.tablebase.is_some() && *seeds <= MOST_SEEDS);
        let own = known.context("it is for a game that this program does not know")?;
        ensure!(variant.tablebase.is_none() || own == variant, "it is for {}, not {}", own.name, variant.name);
        Ok(bytes_below(seeds + 1))
    })
}

impl Tablebases {
    /// Takes a value of the option `tablebase`.
    pub fn choose(&mut self, value: &str, variant: &Variant) -> Result<()> {
        self.chosen = match value.to_ascii_lowercase().as_str() {
            "auto" => None,
            "builtin" => Some(Tablebase::BuiltIn),
            "off" => Some(Tablebase::Off),
            _ => Some(Tablebase::File(Arc::new(open(Path::new(value), variant)?))),
        };
        Ok(())
    }

    /// Starts on the table that a game of `variant` will need.
    pub fn prepare(&mut self, variant: &'static Variant) {
        match &self.chosen {
            _ if variant.tablebase.is_none() => {}
            Some(Tablebase::File(file)) if file.header.variant != variant.name => {
                log::error!("not using {} for {}: it is for {}", shown(&file.path), variant.name, file.header.variant);
            }
            None if !self.cached.contains_key(variant.name) => {
                if let Some(path) = default_path(variant.name).filter(|path| path.exists()) {
                    let slot = Arc::clone(self.cached.entry(variant.name).or_default());
                    thread::spawn(move || {
                        let file = open(&path, variant).inspect_err(|error| log::error!("{error:#}"));
                        slot.set(file.map_or(Tablebase::BuiltIn, |file| Tablebase::File(Arc::new(file))))
                    });
                }
            }
            _ => {}
        }
    }

    /// A search without a time limit waits for a table, so that it gives the same every time.
    pub fn for_search(&self, variant: &Variant, is_timed: bool, control: &Control) -> Tablebase {
        match (&self.chosen, self.cached.get(variant.name)) {
            (Some(Tablebase::File(file)), _) if file.header.variant != variant.name => Tablebase::BuiltIn,
            (Some(chosen), _) => chosen.clone(),
            (None, None) => Tablebase::BuiltIn,
            (None, Some(slot)) => {
                while slot.get().is_none() && !is_timed && !control.was_stopped() {
                    thread::sleep(Duration::from_millis(1));
                }
                slot.get().cloned().unwrap_or(Tablebase::BuiltIn)
            }
        }
    }
}
