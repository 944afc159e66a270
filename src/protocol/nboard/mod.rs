//! NBoard's protocol, version 2. Only `ping` and `quit` stop a search, and errors go in `status` lines.

pub(super) mod command;

use anyhow::{Context, Result, anyhow};

use super::signal::Signal;
use super::{Flow, Output, Session};
use crate::engine::{Engine, Game, Limits, Variant};
use crate::record::ggf::{self, TimedGame};
use crate::rules::Side;
use crate::search::{self, SearchControl};
use crate::support::lines::InputLine;
use crate::support::text::printable;
use command::Command;

/// NBoard's users expect an engine to solve the endgame from a few plies beyond the depth that they set.
const SOLVER_EXTRA_PLIES: u8 = 8;

pub(super) struct NBoard {
    /// `None` after a bad game or move: the GUI's position is then unknown.
    game: Option<TimedGame>,
    depth: Option<u8>,
}

fn stops(signal: Signal) -> bool {
    matches!(signal, Signal::Ping | Signal::Quit | Signal::Interrupt)
}

impl NBoard {
    pub(super) fn start(session: &mut Session) -> Self {
        if session.engine.variant().board_size.is_none() {
            session.engine.new_game(Variant::standard());
        }
        session.output.send(&format!("set myname {}", session.engine.name()));
        Self { game: Some(TimedGame { game: session.engine.game().clone(), clocks: [None; 2] }), depth: None }
    }

    pub(super) fn respond(&mut self, session: &mut Session, line: &InputLine) -> Flow {
        let done = match (command::parse(&line.text), line.error) {
            (Some(Ok(Command::Quit)), None) => return Flow::Quit,
            (Some(command), None) => command.and_then(|command| self.execute(session, command)),
            (None, None) => Ok(()),
            (command, Some(flaw)) => {
                self.game.take_if(|_| matches!(command, Some(Ok(Command::SetGame(_) | Command::Move(_)))));
                Err(anyhow!(flaw))
            }
        };
        done.unwrap_or_else(|error| session.output.send(&format!("status error: {error:#}")));
        Flow::Continue
    }

    fn execute(&mut self, session: &mut Session, command: Command) -> Result<()> {
        match command {
            Command::Hello => session.output.send(&format!("set myname {}", session.engine.name())),
            Command::Ping(number) => session.output.send(&format!("pong {}", printable(number))),
            Command::Learn => session.output.send("learned"),
            Command::SetDepth(depth) => self.depth = Some(depth),
            Command::SetOption((name, value)) => session.engine.set_option(name, value)?,
            Command::NewGame => {
                session.engine.new_game(session.engine.variant());
                self.game = Some(TimedGame { game: session.engine.game().clone(), clocks: [None; 2] });
            }
            Command::SetGame(text) => {
                self.game = None;
                self.game = Some(ggf::parse(text)?);
            }
            Command::Move(text) => {
                let mut game = self.game.take().context("there is no game to move in")?;
                game.play(None, text)?;
                self.game = Some(game);
            }
            Command::Go => self.search(session, go)?,
            Command::Hint(lines) => {
                self.search(session, |engine, limits, control, output| hint(engine, limits, lines, control, output))?
            }
            Command::Analyze => self.search(session, analyze)?,
            Command::Quit => {}
        }
        Ok(())
    }

    fn search(
        &self,
        session: &mut Session,
        work: impl FnOnce(&mut Engine, Limits, &SearchControl, &Output) -> Result<()>,
    ) -> Result<()> {
        let TimedGame { game, clocks } =
            self.game.as_ref().context("there is no game to search, since the last one was refused")?;
        session.engine.set_game(game.clone());
        let from_options = session.engine.limits();
        let (depth, clock) = (self.depth.or(from_options.depth), clocks[game.mover().index()]);
        let limits = Limits { depth, clock, solver_extra_plies: SOLVER_EXTRA_PLIES, ..from_options };
        session.run_search(stops, |session, control| work(&mut session.engine, limits, control, &session.output))
    }
}

fn go(engine: &mut Engine, limits: Limits, control: &SearchControl, output: &Output) -> Result<()> {
    if engine.game().is_over() {
        output.send("=== PA");
        return Ok(());
    }
    let line = engine.choose_move(&limits, 1, control, &mut |_| {})?;
    send_statistics(control, output);
    let name = ggf::move_name(engine.variant(), line.first_move());
    output.send(&format!("=== {name}/{:.2}/{:.3}", line.score(), control.elapsed().as_secs_f64()));
    Ok(())
}

fn hint(engine: &mut Engine, limits: Limits, lines: usize, control: &SearchControl, output: &Output) -> Result<()> {
    let variant = engine.variant();
    if !engine.game().is_over() {
        engine.analyze(&Limits { clock: None, ..limits }, lines, control, &mut |lines| {
            lines.iter().for_each(|line| output.send(&search_line(variant, line)));
            send_statistics(control, output);
        })?;
    }
    output.send("status");
    Ok(())
}

/// Values the game's positions from last to first, so that each search helps the next.
fn analyze(engine: &mut Engine, limits: Limits, control: &SearchControl, output: &Output) -> Result<()> {
    let limits = Limits { clock: None, ..limits };
    for plies in (0..=engine.game().history().len()).rev() {
        let for_black = match final_margin(engine.game()) {
            Some(margin) => margin,
            None => {
                let score = engine.analyze(&limits, 1, &control.sub_search(), &mut |_| {})?[0].score();
                if engine.game().mover() == Side::First { score } else { 0.0 - score }
            }
        };
        if control.was_stopped() {
            break;
        }
        output.send(&format!("analysis {plies} {for_black:.2}"));
        engine.game_mut().pop();
    }
    output.send("status");
    Ok(())
}

fn final_margin(game: &Game) -> Option<f64> {
    game.outcome()
        .map(|outcome| f64::from(outcome.margin) * if outcome.winner == Some(Side::Second) { -1.0 } else { 1.0 })
}

fn search_line(variant: &Variant, line: &search::PvLine) -> String {
    let moves: String = line.moves.iter().map(|&mv| ggf::move_name(variant, mv)).collect();
    let depth = if line.is_exact { "100%".to_owned() } else { line.depth.to_string() };
    format!("search {moves} {:.2} 0 {depth}", line.score())
}

fn send_statistics(control: &SearchControl, output: &Output) {
    output.send(&format!("nodestats {} {:.3}", control.nodes(), control.elapsed().as_secs_f64()));
}
