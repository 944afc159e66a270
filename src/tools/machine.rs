//! This machine as an engine's host: its memory, and the books and tablebases on its disk.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use crate::engine::{Engine, Host, TablebaseChoice, Variant};
use crate::search::{SearchControl, Tablebase};
use crate::tools::files::shown;
use crate::tools::files::tablebase::{TablebaseFile, default_path};

pub fn engine(variant: &'static Variant) -> Result<Engine> {
    Engine::new(variant, Machine::default())
}

#[derive(Default)]
struct Machine {
    source: Source,
    /// By variant, the tables in the cache folder. Each is set once its checksum has been read.
    cached: HashMap<&'static str, Arc<OnceLock<Tablebase>>>,
}

#[derive(Default)]
enum Source {
    #[default]
    CacheFolder,
    File(Arc<TablebaseFile>),
    Nowhere,
}

impl Host for Machine {
    fn memory_size(&self) -> Option<u64> {
        crate::tools::os::memory_size()
    }

    fn read_book(&self, path: &str) -> Result<Vec<u8>> {
        crate::tools::files::book::read(Path::new(path))
    }

    fn choose_tablebase(&mut self, choice: TablebaseChoice, variant: &Variant) -> Result<()> {
        self.source = match choice {
            TablebaseChoice::Auto => Source::CacheFolder,
            TablebaseChoice::BuiltIn | TablebaseChoice::Off => Source::Nowhere,
            TablebaseChoice::Path(path) => Source::File(Arc::new(TablebaseFile::open(Path::new(path), variant)?)),
        };
        Ok(())
    }

    fn prepare_tablebase(&mut self, variant: &'static Variant) {
        match &self.source {
            _ if variant.tablebase_generator().is_none() => {}
            Source::File(file) if file.header.variant != variant.name => {
                log::error!("not using {} for {}: it is for {}", shown(&file.path), variant.name, file.header.variant);
            }
            Source::CacheFolder if !self.cached.contains_key(variant.name) => {
                if let Some(path) = default_path(variant.name).filter(|path| path.exists()) {
                    let slot = Arc::clone(self.cached.entry(variant.name).or_default());
                    thread::spawn(move || {
                        let file = TablebaseFile::open(&path, variant).inspect_err(|error| log::error!("{error:#}"));
                        slot.set(file.map_or(Tablebase::BuiltIn, |file| Tablebase::Supplied(Arc::new(file))))
                    });
                }
            }
            _ => {}
        }
    }

    fn tablebase(&self, variant: &Variant, is_timed: bool, control: &SearchControl) -> Tablebase {
        match (&self.source, self.cached.get(variant.name)) {
            (Source::File(file), _) if file.header.variant == variant.name => Tablebase::Supplied(file.clone()),
            (Source::CacheFolder, Some(slot)) => {
                while slot.get().is_none() && !is_timed && !control.was_stopped() {
                    thread::sleep(Duration::from_millis(1));
                }
                slot.get().cloned().unwrap_or(Tablebase::BuiltIn)
            }
            _ => Tablebase::BuiltIn,
        }
    }
}
