//! The class `Game`. Programs call it millions of times, so no Python code stands in between.

use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyByteArray, PyList, PyString, PyTuple, PyType};
use sowflip::Move;

use crate::actions::{self, Action, Actions};
use crate::convert::{OrRaise, SIDES, reduce, winner_name};

/// A game in progress: a start, and the moves since.
///
/// `variant` is a name such as "othello", "abapa" or "kalah:seeds=6". `position` is a start other than the usual one.
/// `moves` are played from there, as by `play_moves`. Equal games have the same variant, start and moves.
#[pyclass(module = "sowflip")]
pub struct Game {
    pub inner: sowflip::Game,
    actions: &'static Actions,
}

impl Game {
    pub fn wrap(py: Python, inner: sowflip::Game) -> Self {
        Self { actions: actions::of(py, inner.variant()), inner }
    }

    fn movers_actions(&self) -> &'static [Action] {
        &self.actions[self.inner.mover() as usize]
    }

    /// Reads a move's name or its action number. The move may be illegal.
    #[inline]
    pub fn read_move(&self, value: &Bound<PyAny>) -> PyResult<Move> {
        let Ok(name) = value.cast::<PyString>() else {
            return Ok(actions::numbered(self.movers_actions(), value)?.mv);
        };
        self.inner.variant().parse_move(name.to_str()?, self.inner.mover()).or_raise()
    }

    /// The arguments of a `Game(…)` that is equal to this one.
    fn arguments(&self) -> [(&'static str, String); 3] {
        [("variant", self.variant()), ("position", self.start()), ("moves", self.moves().join(" "))]
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (variant = "othello", position = None, moves = None))]
    fn new(py: Python, variant: &str, position: Option<&str>, moves: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let variant = variant.parse().or_raise()?;
        let inner = match position {
            Some(position) => sowflip::Game::from_position(variant, position).or_raise()?,
            None => sowflip::Game::new(variant),
        };
        let mut game = Self::wrap(py, inner);
        moves.map_or(Ok(()), |moves| game.play_moves(moves))?;
        Ok(game)
    }

    /// Plays a move, given by its name or its action number. An illegal one raises ValueError and changes nothing.
    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let mv = self.read_move(r#move)?;
        self.inner.play(mv).or_raise()
    }

    /// Plays a text such as "f5d6 c3", or a list of names or of action numbers: all of the moves, or none. Among names,
    /// passes may be left out.
    fn play_moves(&mut self, moves: &Bound<PyAny>) -> PyResult<()> {
        if let Ok(text) = moves.cast::<PyString>() {
            return self.inner.play_moves(text.to_str()?).or_raise();
        }
        // An array of NumPy's counts as a sequence here, and an endless iterator does not.
        let moves: Vec<Bound<PyAny>> = moves.extract()?;
        if let Ok(names) = moves.iter().map(|mv| mv.extract()).collect::<PyResult<Vec<String>>>() {
            return self.inner.play_moves(&names.join(" ")).or_raise();
        }
        let mut game = self.copy();
        moves.iter().try_for_each(|mv| game.play(mv))?;
        *self = game;
        Ok(())
    }

    /// Takes back the last move or pass, and returns its name. At the start it raises IndexError.
    fn undo(&mut self) -> PyResult<String> {
        self.inner.undo().map(|mv| mv.to_string()).ok_or_else(|| PyIndexError::new_err("no move has been played"))
    }

    /// The names of the legal moves: ["pass"] where that is forced, and none after the end.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let actions = self.movers_actions();
        PyList::new(py, self.inner.legal_actions().map(|action| &actions[action].name))
    }

    /// The action numbers of the legal moves, in the order of `legal_moves`.
    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.inner.legal_actions())
    }

    /// The action number of a move, legal or not.
    fn action_of(&self, r#move: &str) -> PyResult<usize> {
        Ok(self.inner.variant().parse_move(r#move, self.inner.mover()).or_raise()?.action())
    }

    /// The name of the mover's move with this action number, legal or not.
    fn move_of(&self, action: &Bound<PyAny>) -> PyResult<&'static Py<PyString>> {
        Ok(&actions::numbered(self.movers_actions(), action)?.name)
    }

    /// The position as a new NumPy array of float32, seen from the mover's side or from the named one.
    ///
    /// Othello has the shape (3, size, size): planes for the empty squares, the side's discs and the opponent's. Oware
    /// and Kalah have 14 counts of seeds: the side's six pits, the opponent's, and the captures of each.
    #[pyo3(signature = (side = None))]
    fn observation<'py>(&self, py: Python<'py>, side: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
        static NDARRAY: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let variant = self.inner.variant();
        let side = side.map_or(Ok(self.inner.mover()), |name| variant.parse_side(name)).or_raise()?;
        let floats: Vec<_> = self.inner.observation(side).iter().map(|&cell| f32::from(cell).to_ne_bytes()).collect();
        let buffer = PyByteArray::new(py, floats.as_flattened());
        let shape = PyTuple::new(py, variant.observation_shape())?;
        NDARRAY.import(py, "numpy", "ndarray")?.call1((shape, intern!(py, "f"), buffer))
    }

    /// An independent copy, with the moves so far.
    pub fn copy(&self) -> Self {
        Self { inner: self.inner.clone(), actions: self.actions }
    }

    /// The name of the rules.
    #[getter]
    fn variant(&self) -> String {
        self.inner.variant().to_string()
    }

    /// The names of the first and the second player.
    #[getter]
    fn sides(&self) -> (&'static str, &'static str) {
        SIDES.map(|side| self.inner.variant().side_name(side)).into()
    }

    /// How many action numbers there are.
    #[getter]
    fn action_count(&self) -> usize {
        self.movers_actions().len()
    }

    /// The position on one line, as `Game(position=…)` takes it.
    #[getter]
    fn position(&self) -> String {
        self.inner.position()
    }

    /// The position before the first move.
    #[getter]
    fn start(&self) -> String {
        self.inner.start()
    }

    /// The side to move, or None after the end. In Kalah a side may move twice in a row.
    #[getter]
    fn turn(&self) -> Option<&'static str> {
        (!self.inner.is_over()).then(|| self.inner.variant().side_name(self.inner.mover()))
    }

    /// The moves so far, passes included.
    #[getter]
    fn moves(&self) -> Vec<String> {
        self.inner.moves().iter().map(Move::to_string).collect()
    }

    /// The discs or captured seeds of the first and the second player.
    #[getter]
    fn score(&self) -> [u32; 2] {
        SIDES.map(|side| self.inner.score(side))
    }

    /// Whether the rules have ended the game.
    #[getter]
    fn is_over(&self) -> bool {
        self.inner.is_over()
    }

    /// A side's name, "draw", or None while the game goes on.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.inner.outcome().map(|outcome| winner_name(self.inner.variant(), outcome.winner()))
    }

    /// Why the game ended: "no-moves", "majority" or "repetition". It is None while the game goes on.
    #[getter]
    fn reason(&self) -> Option<String> {
        self.inner.outcome().map(|outcome| outcome.ending().to_string())
    }

    /// The name of the opening, or None.
    #[getter]
    fn opening(&self) -> Option<&'static str> {
        self.inner.opening()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.inner == other.inner
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self) -> String {
        let [(_, variant), (_, start), (_, moves)] = self.arguments();
        let is_usual = start == sowflip::Game::new(self.inner.variant()).start();
        let position = if is_usual { String::new() } else { format!(", position='{start}'") };
        let moves = if moves.is_empty() { moves } else { format!(", moves='{moves}'") };
        format!("Game('{variant}'{position}{moves})")
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("sowflip._drawing")?.call_method1("svg", (this,))
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        reduce(&py.get_type::<Self>(), self.arguments().into_py_dict(py)?)
    }
}
