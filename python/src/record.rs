//! The class `Record`.

use std::collections::BTreeMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyType};
use sowflip::{Format, Records, Side};

use crate::convert::{OrRaise, SIDES, reduce, winner_name};
use crate::game::Game;

type Players = [Option<String>; 2];

/// A game with all that a file says about it. Variations and whatever else has no attribute here are kept for `write`.
#[pyclass(module = "sowflip")]
pub struct Record(pub sowflip::Record);

/// Copies of the records, and the side that has this name in the first of them.
pub fn with_side(records: &[PyRef<Record>], side: Option<&str>) -> PyResult<(Vec<sowflip::Record>, Option<Side>)> {
    let variant = records.first().map(|record| record.0.game().variant());
    let side = variant.zip(side).map(|(variant, name)| variant.parse_side(name)).transpose().or_raise()?;
    Ok((records.iter().map(|record| record.0.clone()).collect(), side))
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, *, players = None, event = None, date = None))]
    fn new(game: &Game, players: Option<&Bound<PyAny>>, event: Option<&str>, date: Option<&str>) -> PyResult<Self> {
        let mut record = Self(sowflip::Record::new(game.inner.clone()));
        players.map_or(Ok(()), |players| record.set_players(players))?;
        record.set_event(event);
        record.set_date(date);
        Ok(record)
    }

    /// The first game in a text, in any format.
    #[classmethod]
    fn parse(_class: &Bound<PyType>, text: &str) -> PyResult<Self> {
        let first = Records::new(text.as_bytes()).next().ok_or_else(|| PyValueError::new_err("there is no game"))?;
        first.or_raise().map(Self)
    }

    /// The record as "jsonl", "transcript", "ggf", "pgn", "sgf" or "ogn". Such texts can be joined into one file.
    #[pyo3(signature = (format = "jsonl"))]
    fn write(&self, format: &str) -> PyResult<String> {
        self.0.write(format.parse().or_raise()?).or_raise()
    }

    /// What `write` leaves out because the format cannot hold it, in words such as "variations".
    fn left_out(&self, format: &str) -> PyResult<Vec<String>> {
        Ok(self.0.left_out(format.parse().or_raise()?))
    }

    /// A new Game, at the end of the main line. Playing in it does not change the record.
    #[getter]
    fn game(&self, py: Python) -> Game {
        Game::wrap(py, self.0.game())
    }

    /// The names of the first and the second player. An unknown one is None.
    #[getter]
    fn players(&self) -> (Option<&str>, Option<&str>) {
        SIDES.map(|side| self.0.player(side)).into()
    }

    #[setter]
    fn set_players(&mut self, players: &Bound<PyAny>) -> PyResult<()> {
        // Unlike an array, a `Vec` is never taken from the letters of a text.
        let names = Players::try_from(players.extract::<Vec<Option<String>>>()?);
        let names = names.map_err(|_| PyValueError::new_err("a game has two players"))?;
        for (side, name) in SIDES.into_iter().zip(names) {
            self.0.set_player(side, name.as_deref().unwrap_or("?"));
        }
        Ok(())
    }

    /// The tournament or match, or None.
    #[getter]
    fn event(&self) -> Option<&str> {
        self.0.event()
    }

    #[setter]
    fn set_event(&mut self, event: Option<&str>) {
        self.0.set_event(event);
    }

    /// When the game was played, or None.
    #[getter]
    fn date(&self) -> Option<&str> {
        self.0.date()
    }

    #[setter]
    fn set_date(&mut self, date: Option<&str>) {
        self.0.set_date(date);
    }

    /// A side's name, "draw", or None for an unfinished game. It covers a resignation and a loss on time.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.result().map(|(winner, _)| winner_name(self.0.game().variant(), winner))
    }

    /// Why the game ended, such as "no-moves", "resign" or "time". It is None for an unfinished game.
    #[getter]
    fn reason(&self) -> Option<&str> {
        self.0.result().map(|(_, reason)| reason)
    }

    /// A copy of the file's other tags, such as "BlackElo".
    #[getter]
    fn tags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.0.tags().into_py_dict(py)
    }

    /// A copy of the comments on the main line, by the number of moves before each.
    #[getter]
    fn comments(&self) -> BTreeMap<usize, String> {
        self.0.comments().into_iter().collect()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.write(Format::Jsonl) == other.0.write(Format::Jsonl)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (game, players) = (self.0.game(), self.players().into_pyobject(py)?);
        Ok(format!("<Record of {}, {} moves, players={}>", game.variant(), game.moves().len(), players.repr()?))
    }

    fn _repr_svg_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Bound::new(py, self.game(py))?.call_method0("_repr_svg_")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        reduce(&py.get_type::<Self>().getattr("parse")?, [("text", self.write("jsonl")?)].into_py_dict(py)?)
    }
}
