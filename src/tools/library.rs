//! The part of the library's API that reads files, and so needs the feature `cli`.

use std::path::Path;

use super::files::games::game_files;
use super::machine;
use crate::api::engine::Engine;
use crate::api::error::{Error, ErrorKind, WithKind};
use crate::api::game::Variant;
use crate::api::record::Records;
use crate::engine;
use crate::record::Reader;

impl Engine {
    /// An engine like the program's. It takes paths for `bookfile` and `tablebase`, finds the tablebases in the user's
    /// cache folder, and refuses a `hash` above the machine's memory.
    pub fn with_files() -> Result<Self, Error> {
        machine::engine(engine::Variant::standard()).map(Self).with_kind(ErrorKind::Memory)
    }
}

impl Records<'static> {
    /// The games of a file, of the game files in a folder, or of stdin for `-`. Messages name the file, and a WTHOR
    /// database gets the names that are stored beside it. A game that does not name its variant gets `variant`, or else
    /// the first one that it fits.
    pub fn open(path: impl AsRef<Path>, variant: Option<Variant>) -> Result<Self, Error> {
        let hint = variant.map(|variant| variant.0).into();
        let open = move |path: &Path| Reader::open(path, "game", hint).with_kind(ErrorKind::File);
        let mut paths = game_files(path.as_ref()).with_kind(ErrorKind::File)?;
        let first = open(&paths.remove(0))?;
        Ok(Self::of_readers(Ok(first), paths.into_iter().map(move |path| open(&path))))
    }
}
