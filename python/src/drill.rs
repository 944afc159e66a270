//! The state behind `sowflip.Drill`.

use pyo3::prelude::*;
use sowflip::{Engine, Error, Move, Stop};

use crate::background;
use crate::convert::OrRaise;
use crate::engine::Searcher;
use crate::game::Game;
use crate::record::{Record, with_side};

#[pyclass(module = "sowflip._native")]
pub struct Drill(sowflip::Drill);

impl Drill {
    fn search<T: Send>(
        &mut self,
        searcher: &Bound<Searcher>,
        run: impl FnOnce(&mut sowflip::Drill, &mut Engine, &Stop) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let (mut engine, stop) = searcher.get().begin()?;
        let engine = &mut *engine;
        background::run::<_, ()>(searcher.py(), &stop, None, |_| run(&mut self.0, engine, &stop))?.or_raise()
    }
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

#[pymethods]
impl Drill {
    #[new]
    fn new(records: Vec<PyRef<Record>>, side: Option<&str>) -> PyResult<Self> {
        let (records, side) = with_side(&records, side)?;
        sowflip::Drill::new(&records, side).or_raise().map(Self)
    }

    #[staticmethod]
    fn endgames(variant: &str, left: Option<u8>) -> PyResult<Self> {
        sowflip::Drill::endgames(variant.parse().or_raise()?, left).or_raise().map(Self)
    }

    fn next_exercise(&mut self, searcher: &Bound<Searcher>) -> PyResult<()> {
        self.search(searcher, sowflip::Drill::next_exercise).map(drop)
    }

    /// Gives whether the move is accepted, its grade, a sentence, and the reply.
    fn play(
        &mut self,
        searcher: &Bound<Searcher>,
        r#move: &Bound<PyAny>,
    ) -> PyResult<(bool, &'static str, String, Vec<String>)> {
        let mv = self.game(searcher.py()).read_move(r#move)?;
        let answer = self.search(searcher, |drill, engine, stop| drill.play(mv, engine, stop))?;
        Ok((answer.is_accepted(), answer.grade(), answer.to_string(), names(answer.reply())))
    }

    fn hint(&mut self, searcher: &Bound<Searcher>) -> PyResult<Vec<String>> {
        Ok(names(&self.search(searcher, sowflip::Drill::hint)?))
    }

    fn game(&self, py: Python) -> Game {
        Game::wrap(py, self.0.game())
    }

    fn comment(&self) -> Option<&str> {
        self.0.comment()
    }

    fn is_asking(&self) -> bool {
        self.0.is_asking()
    }

    fn left(&self) -> usize {
        self.0.left()
    }

    fn total(&self) -> usize {
        self.0.total()
    }

    fn progress(&self) -> String {
        self.0.progress()
    }

    fn set_progress(&mut self, json: &str) -> PyResult<()> {
        self.0.set_progress(json).or_raise()
    }
}
