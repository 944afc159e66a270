//! The [`Host`] of an engine in the `sowflip` program. It knows this machine's memory, and reads books and tablebases.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::engine::{Engine, Host, TablebaseChoice, Variant};
use crate::search::{SearchControl, Tablebase};
use crate::tools::files::tablebase::{TablebaseFile, default_path};
use crate::tools::files::{self, display_path};
use crate::tools::os;

/// A new engine that can use this machine's files.
pub fn engine(variant: &'static Variant) -> Result<Engine> {
    Engine::new(variant, Machine::default())
}

#[derive(Clone, Default)]
struct Machine {
    tablebase_source: TablebaseSource,
    /// The tables from the cache folder, by the variant's name. A slot is empty while its table is being loaded.
    cached_tablebases: HashMap<&'static str, Arc<OnceLock<Tablebase>>>,
}

/// Where to look for a table that is larger than the built-in one.
#[derive(Clone, Default)]
enum TablebaseSource {
    #[default]
    CacheFolder,
    File(Arc<TablebaseFile>),
    BuiltInOnly,
}

impl Machine {
    /// Verifying a large table's checksum takes a while, so it is done on another thread.
    fn load_cached_tablebase_in_background(&mut self, variant: &'static Variant) {
        let Some(path) = default_path(variant.name).filter(|path| path.exists()) else { return };
        let slot = Arc::clone(self.cached_tablebases.entry(variant.name).or_default());
        thread::spawn(move || {
            let tablebase = match TablebaseFile::open(&path, variant) {
                Ok(file) => Tablebase::Supplied(Arc::new(file)),
                Err(error) => {
                    log::error!("{error:#}");
                    Tablebase::BuiltIn
                }
            };
            slot.get_or_init(|| tablebase);
        });
    }
}

impl Host for Machine {
    fn share(&self) -> Box<dyn Host> {
        Box::new(self.clone())
    }

    fn memory_size(&self) -> Option<u64> {
        os::memory_size()
    }

    fn read_book(&self, path: &str) -> Result<Vec<u8>> {
        files::book::read(Path::new(path))
    }

    fn choose_tablebase(&mut self, choice: TablebaseChoice, variant: &Variant) -> Result<()> {
        self.tablebase_source = match choice {
            TablebaseChoice::Auto => TablebaseSource::CacheFolder,
            TablebaseChoice::BuiltIn | TablebaseChoice::Off => TablebaseSource::BuiltInOnly,
            TablebaseChoice::Path(path) => {
                TablebaseSource::File(Arc::new(TablebaseFile::open(Path::new(path), variant)?))
            }
        };
        Ok(())
    }

    fn prepare_tablebase(&mut self, variant: &'static Variant) {
        if variant.tablebase_generator().is_none() {
            return;
        }
        match &self.tablebase_source {
            TablebaseSource::File(file) if file.header.variant != variant.name => {
                log::error!(
                    "not using {} for {}: it is for {}",
                    display_path(&file.path),
                    variant.name,
                    file.header.variant
                );
            }
            TablebaseSource::CacheFolder if !self.cached_tablebases.contains_key(variant.name) => {
                self.load_cached_tablebase_in_background(variant);
            }
            _ => {}
        }
    }

    fn tablebase(&self, variant: &Variant, is_timed: bool, control: &SearchControl) -> Tablebase {
        match (&self.tablebase_source, self.cached_tablebases.get(variant.name)) {
            (TablebaseSource::File(file), _) if file.header.variant == variant.name => {
                Tablebase::Supplied(file.clone())
            }
            (TablebaseSource::CacheFolder, Some(slot)) => {
                // An untimed search waits for the table, so that it is repeatable. A timed one cannot afford to.
                while slot.get().is_none() && !is_timed && !control.was_stopped() {
                    thread::sleep(Duration::from_millis(1));
                }
                slot.get().cloned().unwrap_or(Tablebase::BuiltIn)
            }
            _ => Tablebase::BuiltIn,
        }
    }
}
