//! The games behind `sowflip.read`.
//!
//! The library's reader must stay on one thread, and Python may pass an iterator from thread to thread. So the reader
//! gets a thread of its own, which also lets Ctrl-C end a wait on a pipe.

use std::path::PathBuf;
use std::process;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sowflip::{Error, Filter, Records};

use crate::background;
use crate::convert::{OrRaise, optional_variant};
use crate::record::Record;

/// How far the thread reads ahead.
const GAMES_AHEAD: usize = 256;

/// A game or the reason why it is damaged, with the notices about it.
type Item = (Option<Record>, Option<String>, Vec<String>);

#[derive(FromPyObject)]
enum Source {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

#[pyclass(module = "sowflip._native", frozen)]
pub struct Reader {
    items: Mutex<Receiver<Result<Item, Error>>>,
    process: u32,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        source: Source,
        variant: Option<&str>,
        player: Option<&str>,
        event: Option<&str>,
        since: Option<&str>,
        until: Option<&str>,
    ) -> PyResult<Self> {
        let variant = optional_variant(variant)?;
        let mut filter = Filter::new();
        let conditions = [Filter::player, Filter::event, Filter::since, Filter::until];
        for (add, text) in conditions.into_iter().zip([player, event, since, until]) {
            if let Some(text) = text {
                filter = add(filter, text).or_raise()?;
            }
        }
        let (sender, items) = mpsc::sync_channel(GAMES_AHEAD);
        background::thread().spawn(move || {
            let opened = match (&source, variant) {
                (Source::Path(path), _) => Records::open(path, variant),
                (Source::Bytes(bytes), Some(variant)) => Ok(Records::of_variant(&bytes[..], variant)),
                (Source::Bytes(bytes), None) => Ok(Records::new(&bytes[..])),
            };
            let mut records = match opened {
                Ok(records) => records.matching(filter),
                Err(error) => return drop(sender.send(Err(error))),
            };
            while let Some(read) = records.next() {
                let damage = read.as_ref().err().map(Error::to_string);
                if sender.send(Ok((read.ok().map(Record), damage, records.notices().to_vec()))).is_err() {
                    return;
                }
            }
            // Text after the last game may have been skipped too.
            let _ = sender.send(Ok((None, None, records.notices().to_vec())));
        })?;
        Ok(Self { items: Mutex::new(items), process: process::id() })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Item>> {
        // A forked process has no reading thread, and would wait for ever.
        if process::id() != self.process {
            return Err(PyRuntimeError::new_err("the reading began in another process; call read() again here"));
        }
        let mut items = self.items.try_lock().map_err(|_| PyRuntimeError::new_err("another thread is reading"))?;
        background::receive(py, &mut items)?.transpose().or_raise()
    }
}
