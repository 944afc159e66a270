//! The searches behind `sowflip.Engine`, which checks their arguments.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use sowflip::{Engine, ReviewScope, Search, Stop};

use crate::background;
use crate::convert::OrRaise;
use crate::game::Game;
use crate::line::Line;
use crate::record::{Record, with_side};

/// The fields of `sowflip._limits.Limits`.
#[derive(FromPyObject)]
struct Limits {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<f64>,
    is_brief: bool,
}

impl Limits {
    fn search<'a>(&self, stop: &Stop) -> Search<'a> {
        let time = |milliseconds: f64| Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or(Duration::MAX);
        let search = Search::new().stopped_by(stop);
        let search = self.depth.into_iter().fold(search, Search::depth);
        let search = self.nodes.into_iter().fold(search, Search::nodes);
        self.movetime.map(time).into_iter().fold(search, Search::time)
    }
}

type ReasonFields = (&'static str, String, Vec<String>, Vec<String>);
type Progress<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pyclass(module = "sowflip._native", frozen)]
pub struct Searcher {
    engine: Mutex<Engine>,
    /// The switch of the latest search.
    stop: Mutex<Stop>,
}

impl Searcher {
    /// It never waits, since a progress callback that uses the engine would then wait for itself.
    fn engine(&self) -> PyResult<MutexGuard<'_, Engine>> {
        let advice = "this engine is busy; give each thread, and a progress callback, an engine of its own";
        self.engine.try_lock().map_err(|_| PyRuntimeError::new_err(advice))
    }

    fn switch(&self) -> MutexGuard<'_, Stop> {
        self.stop.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin(&self) -> PyResult<(MutexGuard<'_, Engine>, Stop)> {
        let (engine, stop) = (self.engine()?, Stop::new());
        *self.switch() = stop.clone();
        Ok((engine, stop))
    }

    fn think(
        &self,
        game: &Bound<Game>,
        limits: &Limits,
        progress: Progress,
        think: impl FnOnce(&mut Engine, &sowflip::Game, Search) -> Result<Vec<sowflip::Line>, sowflip::Error> + Send,
    ) -> PyResult<Vec<Line>> {
        // With a copy, the caller's game is free to change meanwhile.
        let (py, game) = (game.py(), game.try_borrow()?.inner.clone());
        let (mut engine, stop) = self.begin()?;
        let engine = &mut *engine;
        let lines = if limits.is_brief && progress.is_none() {
            // Starting a thread would take longer than many such searches, and Ctrl-C can wait for one.
            py.detach(|| think(engine, &game, limits.search(&stop)))
        } else {
            background::run(py, &stop, progress, |report| {
                think(engine, &game, limits.search(&stop).on_progress(|lines| report((Line::all(lines),))))
            })?
        };
        Ok(Line::all(&lines.or_raise()?))
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new() -> PyResult<Self> {
        Ok(Self { engine: Mutex::new(Engine::with_files().or_raise()?), stop: Mutex::default() })
    }

    fn set_option(&self, py: Python, name: &str, value: &str) -> PyResult<()> {
        let engine = &mut *self.engine()?;
        py.detach(|| engine.set_option(name, value)).or_raise()
    }

    fn forget(&self) -> PyResult<()> {
        self.engine().map(|mut engine| engine.forget())
    }

    fn stop(&self) {
        self.switch().stop();
    }

    fn evaluate(&self, game: &Game) -> PyResult<f64> {
        self.engine()?.evaluate(&game.inner).or_raise()
    }

    /// Gives each move with its probability, and the chance of winning.
    fn predict(&self, game: &Game, rating: Option<u32>) -> PyResult<(Vec<(String, f64)>, f64)> {
        let prediction = self.engine()?.predict(&game.inner, rating).or_raise()?;
        Ok((
            prediction.moves.iter().map(|(mv, probability)| (mv.to_string(), *probability)).collect(),
            prediction.win_chance,
        ))
    }

    /// Gives each reason's kind, text, places and line.
    fn why_good(&self, game: &Bound<Game>, mv: &Bound<PyAny>) -> PyResult<Vec<ReasonFields>> {
        let (py, mv, game) = (game.py(), game.try_borrow()?.read_move(mv)?, game.try_borrow()?.inner.clone());
        let engine = &mut *self.engine()?;
        let reasons = py.detach(|| engine.why_good(&game, mv)).or_raise()?;
        let names = |moves: &[sowflip::Move]| moves.iter().map(ToString::to_string).collect();
        Ok(reasons.into_iter().map(|it| (it.kind, it.text, names(&it.places), names(&it.line))).collect())
    }

    fn choose(&self, game: &Bound<Game>, limits: Limits, progress: Progress) -> PyResult<Vec<Line>> {
        self.think(game, &limits, progress, |engine, game, search| Ok(vec![engine.choose(game, search)?]))
    }

    fn analyze(
        &self,
        game: &Bound<Game>,
        moves: Vec<Bound<PyAny>>,
        count: usize,
        limits: Limits,
        progress: Progress,
    ) -> PyResult<Vec<Line>> {
        let moves = moves.iter().map(|mv| game.try_borrow()?.read_move(mv)).collect::<PyResult<Vec<_>>>()?;
        self.think(game, &limits, progress, |engine, game, search| engine.analyze_moves(game, &moves, count, search))
    }

    fn solve(&self, game: &Bound<Game>, limits: Limits, progress: Progress) -> PyResult<Vec<Line>> {
        self.think(game, &limits, progress, |engine, game, search| Ok(vec![engine.solve_line(game, search)?]))
    }

    fn analyze_many(
        &self,
        py: Python,
        games: Vec<PyRef<Game>>,
        count: usize,
        limits: Limits,
        progress: Progress,
    ) -> PyResult<Vec<Vec<Line>>> {
        // The games stay borrowed, so that each is copied only when its turn comes.
        let games: Vec<&sowflip::Game> = games.iter().map(|game| &game.inner).collect();
        let (mut engine, stop) = self.begin()?;
        let (engine, mut answers) = (&mut *engine, Vec::with_capacity(games.len()));
        let done = background::run(py, &stop, progress, |report| {
            engine.analyze_many(games.iter().copied().cloned(), count, limits.search(&stop), |lines| {
                answers.push(Line::all(&lines));
                report((answers.len(), games.len()));
            })
        })?;
        done.or_raise().map(|()| answers)
    }

    fn puzzles(&self, py: Python, games: Vec<PyRef<Record>>, side: Option<&str>) -> PyResult<Vec<Record>> {
        let (games, side) = with_side(&games, side)?;
        let (mut engine, stop) = self.begin()?;
        let engine = &mut *engine;
        let found = background::run::<_, ()>(py, &stop, None, |_| engine.puzzles(&games, side, &stop))?;
        Ok(found.or_raise()?.into_iter().map(Record).collect())
    }

    /// Gives the review as JSON, as text, and as an annotated record.
    fn review(
        &self,
        record: &Bound<Record>,
        skip: Option<usize>,
        exact_empties: Option<u32>,
        progress: Progress,
    ) -> PyResult<(String, String, Record)> {
        let scope = skip.into_iter().fold(ReviewScope::new(), ReviewScope::skip);
        let scope = exact_empties.into_iter().fold(scope, ReviewScope::exact_empties);
        let (py, record) = (record.py(), record.try_borrow()?.0.clone());
        let (mut engine, stop) = self.begin()?;
        let engine = &mut *engine;
        let review = background::run(py, &stop, progress, |report| {
            engine.review(&record, scope, &stop, |done, total| report((done, total)))
        })?;
        review.or_raise().map(|review| (review.to_json(), review.to_string(), Record(review.annotated())))
    }
}
