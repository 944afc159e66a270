//! The class `Line`. It holds plain values, so that a batch's threads can make it without the GIL.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::reduce;

/// What a search says about one move. Values are for the side to move.
#[pyclass(module = "sowflip", frozen, eq, get_all)]
#[derive(PartialEq)]
pub struct Line {
    /// The move's name.
    r#move: String,
    /// The move's action number.
    action: usize,
    /// The final margin to expect, in discs or seeds.
    score: f64,
    /// The move, and the play that is expected after it.
    pv: Vec<String>,
    /// How the true value relates to the score: "exact", "at-least", "at-most", or None for an estimate.
    proof: Option<String>,
    /// "win", "draw" or "loss" if the move is proven to give that, and otherwise None.
    result: Option<String>,
    /// "draw" if the result is unknown but the move is proven not to lose, and otherwise None.
    at_least: Option<String>,
    /// "draw" if the result is unknown but the move is proven not to win, and otherwise None.
    at_most: Option<String>,
    /// The plies searched.
    depth: u32,
    /// The positions that the whole search had looked at.
    nodes: u64,
}

const FIELDS: [&str; 10] =
    ["move", "action", "score", "pv", "proof", "result", "at_least", "at_most", "depth", "nodes"];

impl Line {
    pub fn of(line: &sowflip::Line) -> Self {
        Self {
            r#move: line.first().to_string(),
            action: line.first().action(),
            score: line.score(),
            pv: line.moves().iter().map(ToString::to_string).collect(),
            proof: line.bound().map(|bound| bound.to_string()),
            result: line.result().map(|result| result.to_string()),
            at_least: line.at_least().map(|result| result.to_string()),
            at_most: line.at_most().map(|result| result.to_string()),
            depth: line.depth(),
            nodes: line.nodes(),
        }
    }

    pub fn all(lines: &[sowflip::Line]) -> Vec<Self> {
        lines.iter().map(Self::of).collect()
    }
}

#[pymethods]
impl Line {
    #[new]
    #[pyo3(signature = (*, r#move, action, score, pv, proof, result, at_least=None, at_most=None, depth, nodes))]
    #[allow(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn new(
        r#move: String,
        action: usize,
        score: f64,
        pv: Vec<String>,
        proof: Option<String>,
        result: Option<String>,
        at_least: Option<String>,
        at_most: Option<String>,
        depth: u32,
        nodes: u64,
    ) -> Self {
        Self { r#move, action, score, pv, proof, result, at_least, at_most, depth, nodes }
    }

    /// The fields by name, for JSON or a data frame.
    fn to_dict<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(this.py());
        FIELDS.into_iter().try_for_each(|name| fields.set_item(name, this.getattr(name)?))?;
        Ok(fields)
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let field = |name| Ok(format!("{name}={}", this.getattr(name)?.repr()?));
        Ok(format!("Line({})", FIELDS.into_iter().map(field).collect::<PyResult<Vec<_>>>()?.join(", ")))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        reduce(&this.get_type(), Self::to_dict(this)?)
    }
}
