//! Which tablebase a search reads. Only the game knows what its bytes mean.

use std::sync::Arc;

use super::Searchable;
use crate::app::files::tablebase::TablebaseFile;

#[derive(Clone)]
pub enum Tablebase {
    Off,
    BuiltIn,
    File(Arc<TablebaseFile>),
}

impl Tablebase {
    /// A smaller table is the start of a larger one, so the longer bytes are the better.
    pub(super) fn bytes<G: Searchable>(&self) -> &[u8] {
        match self {
            Self::Off => &[],
            Self::File(file) if file.values().len() > G::built_in_tablebase().len() => file.values(),
            Self::File(_) | Self::BuiltIn => G::built_in_tablebase(),
        }
    }
}
