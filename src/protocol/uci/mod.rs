//! UCI, as its specification has it, and with the quirks of the Oware programs that use it.

pub(super) mod command;
pub mod print;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow, ensure};

use super::signal::{Response, Signal};
use super::tokens::word;
use super::{Flow, Output, Session};
use crate::engine::{
    Clock, Engine, Game, Limits, MAX_RATING, OptionKind, OptionSpec, Options, Strength, TimeControl, Variant,
};
use crate::rules::Side;
use crate::search::{self, SearchControl};
use crate::support::lines::InputLine;
use crate::support::text::quote;
use command::{Command, Go, Position};

/// The GUIs that use UCI here are for Oware.
pub const DEFAULT_VARIANT: &str = "abapa";

pub(super) struct Uci {
    multi_pv: usize,
    /// After a bad `position`, the engine's game is not the one that the GUI means.
    has_position: bool,
    elo: u64,
    /// While `UCI_LimitStrength` is on, the strength to go back to.
    unlimited_strength: Option<Strength>,
}

/// The side that `wtime` and `winc` are for. That is White, or the first player in a game without colours.
pub fn white(variant: &Variant) -> Side {
    if variant.side_name(Side::Second) == "white" { Side::Second } else { Side::First }
}

/// A GUI sends `<empty>` or nothing for a text field that was cleared, which brings back the default.
fn set_own_option(engine: &mut Engine, name: &str, value: &str) -> Result<()> {
    let spec = OptionSpec::named(name)?;
    let is_text = !matches!(spec.kind, OptionKind::Number { .. } | OptionKind::Switch(_));
    match value {
        "" | "<empty>" if is_text => engine.set_option(name, &spec.value(&Options::default())),
        _ => engine.set_option(name, value),
    }
}

fn send_error(output: &Output, error: &anyhow::Error) {
    output.send(&format!("info string error: {error:#}"));
}

impl Uci {
    pub(super) fn start(session: &mut Session) -> Self {
        if let (false, Ok(variant)) = (session.has_chosen_variant, Variant::named(DEFAULT_VARIANT)) {
            session.engine.new_game(variant);
        }
        session.output.send(&print::greeting(&session.engine));
        Self { multi_pv: 1, has_position: true, elo: print::DEFAULT_ELO, unlimited_strength: None }
    }

    pub(super) fn respond(&mut self, session: &mut Session, line: &InputLine) -> Flow {
        let engine = &mut session.engine;
        let done = match (command::parse(&line.text), line.error) {
            (Some(Command::Position(_)), Some(flaw)) => self.set_position(engine, Err(anyhow!(flaw))),
            (Some(Command::Go(_)), Some(flaw)) => {
                self.go(session, Go { mistake: Some(flaw.to_string()), ..Go::default() })
            }
            (_, Some(flaw)) => Err(anyhow!(flaw)),
            (Some(Command::Quit), _) => return Flow::Quit,
            (Some(command), _) => self.execute(session, command),
            (None, _) => word(&line.text).map_or(Ok(()), |(_, name)| Err(anyhow!("unknown command {}", quote(name)))),
        };
        done.unwrap_or_else(|error| send_error(&session.output, &error));
        Flow::Continue
    }

    fn execute(&mut self, session: &mut Session, command: Command) -> Result<()> {
        let engine = &mut session.engine;
        match command {
            Command::Uci => session.output.send(&print::greeting(engine)),
            Command::IsReady => session.output.send("readyok"),
            Command::NewGame => self.new_game(engine, engine.variant()),
            Command::SetOption(option) => option.and_then(|(name, value)| self.set_option(engine, name, value))?,
            Command::Position(position) => self.set_position(engine, position)?,
            Command::Go(go) => self.go(session, go)?,
            Command::Ignored | Command::Quit => {}
        }
        Ok(())
    }

    fn new_game(&mut self, engine: &mut Engine, variant: &'static Variant) {
        engine.new_game(variant);
        self.has_position = true;
    }

    fn set_option(&mut self, engine: &mut Engine, name: &str, value: &str) -> Result<()> {
        let name = name.replace(' ', "");
        if name.eq_ignore_ascii_case("UCI_Variant") {
            self.new_game(engine, Variant::named(value)?);
        } else if name.eq_ignore_ascii_case("MultiPV") {
            let lines = value.parse().ok().filter(|lines| (1..=print::MAX_MULTI_PV).contains(lines));
            self.multi_pv =
                lines.with_context(|| format!("MultiPV must be 1 to {}, not {}", print::MAX_MULTI_PV, quote(value)))?;
        } else if name.eq_ignore_ascii_case("UCI_Elo") {
            let elo = value.parse().ok().filter(|&elo| elo <= MAX_RATING);
            self.elo = elo.with_context(|| format!("UCI_Elo must be 0 to {MAX_RATING}, not {}", quote(value)))?;
            self.limit_strength(engine, self.unlimited_strength.is_some());
        } else if name.eq_ignore_ascii_case("UCI_LimitStrength") {
            let is_on = value.to_ascii_lowercase().parse().ok();
            let is_on =
                is_on.with_context(|| format!("UCI_LimitStrength must be true or false, not {}", quote(value)))?;
            self.limit_strength(engine, is_on);
        } else {
            let renamed = print::OPTION_NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
            set_own_option(engine, renamed.map_or(&name, |(_, own_name)| own_name), value)?;
        }
        Ok(())
    }

    fn limit_strength(&mut self, engine: &mut Engine, is_on: bool) {
        if is_on {
            self.unlimited_strength.get_or_insert(engine.strength());
            engine.set_strength(Strength::Rating(self.elo));
        } else if let Some(strength) = self.unlimited_strength.take() {
            engine.set_strength(strength);
        }
    }

    fn set_position(&mut self, engine: &mut Engine, position: Result<Position>) -> Result<()> {
        self.has_position = false;
        let (Position { start, moves }, variant) = (position?, engine.variant());
        let mut game = start.map_or(Ok(Game::new(variant)), |start| Game::from_position(variant, start))?;
        game.play_all(&moves.replace("0000", "pass"))?;
        engine.set_game(game);
        self.has_position = true;
        Ok(())
    }

    /// Sends exactly one `bestmove`. After `go infinite` or `go ponder`, that waits for `stop` or `ponderhit`.
    fn go(&self, session: &mut Session, go: Go) -> Result<()> {
        if let Some(mistake) = &go.mistake {
            send_error(&session.output, &anyhow!("{mistake}"));
        }
        let limits = limits(session, &go);
        let budget = session.engine.time_budget(&limits);
        let must_wait = Arc::new(AtomicBool::new(limits.is_infinite));
        let (still_waiting, is_pondering) = (Arc::clone(&must_wait), limits.is_pondering);
        let handler = move |signal, control: &SearchControl| match signal {
            Signal::Stop | Signal::Quit | Signal::Interrupt => Response::Stop,
            Signal::EndOfInput if still_waiting.load(Relaxed) => Response::Stop,
            Signal::IsReady => Response::Answered(Some("readyok")),
            Signal::PonderHit if is_pondering && still_waiting.swap(false, Relaxed) => {
                budget.inspect(|&budget| control.limit_time(budget));
                Response::Answered(None)
            }
            _ => Response::Ignore,
        };
        let best = session.run_search_with_handler(handler, |session, control| {
            let best = self.search(session, &limits, control).inspect_err(|error| send_error(&session.output, error));
            session.inbox.wait_until(|| !must_wait.load(Relaxed) || control.was_stopped());
            best
        });
        session.output.send(&print::best_move(session.engine.variant(), best.ok().as_ref()));
        Ok(())
    }

    fn search(&self, session: &mut Session, limits: &Limits, control: &SearchControl) -> Result<search::PvLine> {
        ensure!(self.has_position, "there is no position to search, since the last one was refused");
        let Session { engine, output, .. } = session;
        let variant = engine.variant();
        engine.choose_move(limits, self.multi_pv, control, &mut |lines| {
            for (index, line) in lines.iter().enumerate() {
                output.send(&print::info(variant, line, (self.multi_pv > 1).then_some(index + 1), control));
            }
        })
    }
}

fn limits(Session { engine, output, .. }: &Session, go: &Go) -> Limits {
    let (game, from_options) = (engine.game(), if go.infinite { Limits::default() } else { engine.limits() });
    let own = usize::from(game.mover() != white(game.variant()));
    let clock = go.time[own].map(|main| {
        let mut clock = Clock::new(TimeControl::Game { main, increment: go.increment[own] });
        clock.set(main, go.moves_to_go);
        clock
    });
    let moves = game.variant().split_moves(go.moves).take(print::MAX_MULTI_PV);
    Limits {
        depth: go.depth.or(from_options.depth),
        nodes: go.nodes.or(from_options.nodes),
        movetime: go.movetime.or(from_options.movetime),
        clock,
        is_infinite: go.infinite || go.ponder,
        is_pondering: go.ponder && !go.infinite,
        moves: moves
            .filter_map(|text| game.parse_legal(text).inspect_err(|error| send_error(output, error)).ok())
            .collect(),
        ..from_options
    }
}
