//! The conversions that several classes share.

use pyo3::exceptions::{PyMemoryError, PyOSError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use sowflip::{ErrorKind, Side, Variant};

pub const SIDES: [Side; 2] = [Side::First, Side::Second];

/// Turns the library's errors into ordinary exceptions.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, sowflip::Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            ErrorKind::Stopped => PyTimeoutError::new_err("stopped before the answer was complete"),
            ErrorKind::Memory => PyMemoryError::new_err(error.to_string()),
            ErrorKind::File => PyOSError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

pub fn optional_variant(name: Option<&str>) -> PyResult<Option<Variant>> {
    name.map(str::parse).transpose().or_raise()
}

pub fn winner_name(variant: Variant, winner: Option<Side>) -> &'static str {
    winner.map_or("draw", |side| variant.side_name(side))
}

/// The answer to `__reduce__` for an object that `make(**arguments)` builds again.
pub fn reduce<'py>(make: &Bound<'py, PyAny>, arguments: Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
    make.py().import("sowflip._pickling")?.call_method1("reduce", (make, arguments))
}
