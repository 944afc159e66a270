//! The session behind `sowflip.serve`.
//!
//! One thread reads stdin and another runs the session. The calling thread writes the replies and runs the user's
//! function, so that the function meets no thread that Python does not know.

use std::io;
use std::sync::mpsc::{self, Sender};

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use sowflip::{Move, Search, Session};

use crate::background;
use crate::convert::{OrRaise, optional_variant};
use crate::game::Game;

/// The session waits if so many lines have yet to be written.
const MAX_PENDING_EVENTS: usize = 1024;

enum Event {
    Output(String),
    Choose(Request),
    End,
}

struct Request {
    game: sowflip::Game,
    depth: Option<u32>,
    nodes: Option<u64>,
    milliseconds: Option<f64>,
    answer: Sender<Result<Move, String>>,
}

impl Request {
    fn ask(&self, choose: &Bound<PyAny>) -> PyResult<Move> {
        let py = choose.py();
        let limits: Bound<PyDict> = [("movetime", self.milliseconds)].into_py_dict(py)?;
        limits.set_item("depth", self.depth)?;
        limits.set_item("nodes", self.nodes)?;
        // The function may play in its copy, so the answer is checked in another.
        let mut game = Game::wrap(py, self.game.clone());
        let mv = game.read_move(&choose.call((game.copy(),), Some(&limits))?)?;
        game.inner.play(mv).or_raise().map(|()| mv)
    }
}

/// Answers the commands on stdin until `quit` or their end. `write` is given each line of the replies.
#[pyfunction]
pub fn serve(choose: &Bound<PyAny>, write: &Bound<PyAny>, name: &str, variant: Option<&str>) -> PyResult<()> {
    let py = choose.py();
    let (sender, mut events) = mpsc::sync_channel(MAX_PENDING_EVENTS);
    let (requests, output) = (sender.clone(), sender.clone());
    let ask = move |game: &sowflip::Game, search: Search| {
        let (answer, answered) = mpsc::channel();
        let milliseconds = search.max_time().map(|time| time.as_secs_f64() * 1000.0);
        let (depth, nodes) = (search.max_depth(), search.max_nodes());
        let _ = requests.send(Event::Choose(Request { game: game.clone(), depth, nodes, milliseconds, answer }));
        answered.recv().unwrap_or_else(|_| Err("the bot has ended".to_owned()))
    };
    let output = move |line: &str| _ = output.send(Event::Output(line.to_owned()));
    let session = Session::with_bot(name, optional_variant(variant)?, ask, output).or_raise()?;

    let remote = session.remote();
    background::thread().spawn(move || remote.send_all(io::stdin().lock()))?;
    background::thread().spawn(move || {
        session.run();
        let _ = sender.send(Event::End);
    })?;

    loop {
        match background::receive(py, &mut events)? {
            Some(Event::Output(line)) => drop(write.call1((line,))?),
            Some(Event::Choose(request)) => {
                let answer = match request.ask(choose) {
                    // Ctrl-C and `sys.exit` end the session. Any other exception fails only this command.
                    Err(error) if !error.is_instance_of::<PyException>(py) => return Err(error),
                    answer => answer.inspect_err(|error| error.display(py)).map_err(|error| error.to_string()),
                };
                let _ = request.answer.send(answer);
            }
            Some(Event::End) | None => return Ok(()),
        }
    }
}
