//! What an engine asks of the program around it, since it cannot look at the machine itself.

use anyhow::{Result, bail};

use super::{TablebaseChoice, Variant};
use crate::search::{SearchControl, Tablebase};
use crate::support::text::quote;

/// The defaults are for a host that has nothing to give.
pub trait Host: Send {
    /// The bytes of memory that the machine has, if that is known.
    fn memory_size(&self) -> Option<u64> {
        None
    }

    /// The bytes of a sound opening book.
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

    /// Starts on the table that a game of `variant` will need.
    fn prepare_tablebase(&mut self, _variant: &'static Variant) {}

    /// A search without a time limit waits for the table, so that it gives the same every time.
    fn tablebase(&self, _variant: &Variant, _is_timed: bool, _control: &SearchControl) -> Tablebase {
        Tablebase::BuiltIn
    }
}

/// The host of an engine inside another program.
pub struct NoHost;

impl Host for NoHost {}
