//! What an engine needs from the machine. The engine itself opens no file, so that it can be embedded anywhere.

use anyhow::{Result, bail};

use super::{TablebaseChoice, Variant};
use crate::search::{SearchControl, Tablebase};
use crate::support::text::quote;

/// The default methods are for a host that offers nothing.
pub trait Host: Send {
    /// A host for another engine. It shares what this one has loaded.
    fn share(&self) -> Box<dyn Host>;

    /// The bytes of memory that the machine has, if that is known.
    fn memory_size(&self) -> Option<u64> {
        None
    }

    /// The bytes of an opening book, after they have been validated.
    fn read_book(&self, path: &str) -> Result<Vec<u8>> {
        bail!("cannot use the book {}: this engine reads no files", quote(path))
    }

    fn choose_tablebase(&mut self, choice: TablebaseChoice, _variant: &Variant) -> Result<()> {
        match choice {
            TablebaseChoice::Path(path) => {
                bail!("cannot use the tablebase {}: this engine reads no files", quote(path))
            }
            _ => Ok(()),
        }
    }

    /// Begins to load the tablebase for `variant`, in the background.
    fn prepare_tablebase(&mut self, _variant: &'static Variant) {}

    /// The tablebase to search with. A search without a time limit waits until it is loaded, so that the result is
    /// repeatable.
    fn tablebase(&self, _variant: &Variant, _is_timed: bool, _control: &SearchControl) -> Tablebase {
        Tablebase::BuiltIn
    }
}

/// The host of an engine that is embedded in another program.
pub struct NoHost;

impl Host for NoHost {
    fn share(&self) -> Box<dyn Host> {
        Box::new(Self)
    }
}
