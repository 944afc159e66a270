//! The compiled part of the Python package. It only converts between Python and the library's public API.
//!
//! `sowflip/_native.pyi` has the types of all that it exports.

mod actions;
mod background;
mod convert;
mod drill;
mod engine;
mod game;
mod line;
mod reader;
mod record;
mod serve;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

/// Runs the `sowflip` program, and gives its exit code. The other arguments say how a match can start it again.
#[pyfunction]
fn run(py: Python, arguments: Vec<OsString>, python: PathBuf, script: OsString, library: PathBuf) -> u8 {
    py.detach(|| sowflip::run_with(arguments, sowflip::Launcher::new(python, vec![script], library)))
}

/// The number of cores that this process may use.
#[pyfunction]
fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use super::{
        cores, drill::Drill, engine::Searcher, game::Game, line::Line, reader::Reader, record::Record, run,
        serve::serve,
    };

    #[pymodule_init]
    fn add_constants(module: &Bound<PyModule>) -> PyResult<()> {
        let variants = sowflip::Variant::all().into_iter().map(|variant| variant.to_string());
        module.add("VARIANTS", PyTuple::new(module.py(), variants)?)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
