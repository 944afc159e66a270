//! Each variant's moves by their action numbers, with names that are made once. A list of legal moves then allocates
//! no string.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use sowflip::{Move, Variant};

use crate::convert::SIDES;

pub struct Action {
    pub mv: Move,
    pub name: Py<PyString>,
}

/// The first side's actions, and the second's.
pub type Actions = [Vec<Action>; 2];

/// There are only a few dozen variants, so their tables are never freed.
static TABLES: LazyLock<Mutex<HashMap<Variant, &'static Actions>>> = LazyLock::new(Mutex::default);

pub fn of(py: Python, variant: Variant) -> &'static Actions {
    let action = |mv: Move| Action { mv, name: PyString::intern(py, &mv.to_string()).unbind() };
    let make = || &*Box::leak(Box::new(SIDES.map(|side| variant.actions(side).into_iter().map(action).collect())));
    TABLES.lock().unwrap_or_else(PoisonError::into_inner).entry(variant).or_insert_with(make)
}

/// The action that an `int`, or an integer of NumPy's, stands for.
#[inline]
pub fn numbered<'a>(actions: &'a [Action], number: &Bound<PyAny>) -> PyResult<&'a Action> {
    let index = number.extract::<usize>().ok().filter(|_| !number.is_instance_of::<PyBool>());
    index.and_then(|index| actions.get(index)).ok_or_else(|| refusal(actions, number))
}

#[cold]
fn refusal(actions: &[Action], number: &Bound<PyAny>) -> PyErr {
    if number.is_instance_of::<PyBool>() || !number.hasattr("__index__").unwrap_or(false) {
        let kind = number.get_type().name().map_or(String::new(), |name| name.to_string());
        return PyTypeError::new_err(format!("expected a move's name or an action number, not {kind}"));
    }
    PyValueError::new_err(format!("an action is a number from 0 to {}", actions.len() - 1))
}
