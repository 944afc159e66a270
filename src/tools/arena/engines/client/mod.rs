//! Playing through an engine's dialect, and starting the engine afresh after a fault.

mod gtp;
mod nboard;
mod thoughts;
mod uci;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::entrant::{Dialect, Entrant};
use super::exchange_log::ExchangeLog;
use super::process::{Patience, Process};
use super::quirks::Habits;
use crate::engine::{Clock, Game, Variant};
use crate::record::thinking::Thought;
use crate::rules::Side;
use crate::support::random::Random;
use crate::support::text::quote;
use crate::tools::arena::interruption;
use crate::tools::arena::referee::fault::Fault;
use crate::tools::arena::referee::{Answer, Player, Seat};
use crate::tools::arena::suspension::Moment;
use crate::tools::terminal::progress::note;

/// The name by which our own engine is known in every dialect.
const OWN_NAME: &str = "Sowflip";

/// A scheduler cancels a job by signalling its processes in any order, and what a signalled engine
/// does can look like any fault. So a fault counts only if the runner is left alone for this long.
const BENEFIT_OF_THE_DOUBT: Duration = Duration::from_secs(2);

/// A shorter pause of the runner is put down to a busy machine, and only left off the clock.
const SUSPENSION: Duration = Duration::from_millis(500);

/// One dialect's side of the conversation with a running engine.
trait Client: Send {
    /// Greets the engine and sets its variant, options and limits. An error says what it cannot do.
    fn introduce(&mut self, link: &mut Link) -> Result<()>;

    /// `init` are the user's raw lines.
    fn new_game(&mut self, link: &mut Link, seat: &Seat, init: &[String]) -> Result<()>;

    /// Makes sure, in a game that has just begun, that the engine is on the board that it agreed to.
    fn check_board(&mut self, _link: &mut Link) -> Result<()> {
        Ok(())
    }

    /// The mover's move, as the engine wrote it. What it says on the way goes into the link's `thought`.
    fn request_move(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: [Option<Clock>; 2],
        patience: &mut Patience,
    ) -> Result<String, Fault>;
}

/// A running engine, and what it is to play.
struct Link {
    process: Process,
    entrant: Entrant,
    variant: &'static Variant,
    habits: Habits,
    thought: Thought,
}

impl Link {
    /// Takes note of the name that the engine gives itself, and says whether it is ours.
    fn recognise(&mut self, own_name: &str) -> bool {
        self.habits = Habits::of(own_name, self.entrant.proto);
        own_name.split(' ').next() == Some(OWN_NAME)
    }

    /// For an answer that is not a move, and so is on no clock.
    fn patience(&self) -> Patience {
        Patience::new(&self.entrant, None)
    }

    /// Skips lines until one that `read` makes something of.
    fn await_line<T>(&mut self, patience: &mut Patience, mut read: impl FnMut(&str) -> Option<T>) -> Result<T, Fault> {
        loop {
            if let Some(found) = read(&self.process.receive(patience)?) {
                return Ok(found);
            }
        }
    }

    /// Our engine gets a seed for each game, so that no game depends on those before it. A seed that the user has set
    /// goes into it, and `random` stays.
    fn seed_for(&self, seat: &Seat) -> Option<u64> {
        match self.entrant.option.iter().find(|(name, _)| name.eq_ignore_ascii_case("seed")) {
            Some((_, own)) => own.parse().ok().map(|own| Random::new(own, seat.seed).bits()),
            None => Some(seat.seed),
        }
    }
}

/// What the entrant's dialect cannot express, whatever the engine.
pub fn check_dialect(entrant: &Entrant, variant: &Variant) -> Result<()> {
    let is_othello = variant.board_size.is_some();
    let (dialect, unsupported) = match entrant.proto {
        Dialect::Native | Dialect::Uci => return Ok(()),
        Dialect::Gtp => ("GTP", [("depth", entrant.depth.is_some()), ("nodes", entrant.nodes.is_some())]),
        Dialect::NBoard => {
            ("NBoard's protocol", [("movetime", entrant.movetime.is_some()), ("nodes", entrant.nodes.is_some())])
        }
    };
    let name = quote(&entrant.name);
    ensure!(is_othello, "engine {name}: {dialect} cannot play {}", variant.name);
    for (limit, is_set) in unsupported {
        ensure!(!is_set, "engine {name}: {dialect} has no {limit} limit; use the engine's own arg= or init=");
    }
    let has_two_clocks = entrant.tc.is_some() && entrant.movetime.is_some();
    ensure!(!has_two_clocks, "engine {name}: {dialect} cannot have both tc and movetime");
    Ok(())
}

/// An engine as a [`Player`]. It is started when needed, and ended after any fault.
pub struct Contestant {
    entrant: Entrant,
    variant: &'static Variant,
    log: Option<Arc<ExchangeLog>>,
    running: Option<(Link, Box<dyn Client>)>,
    was_held_up: bool,
}

impl Contestant {
    pub fn new(entrant: &Entrant, variant: &'static Variant, log: Option<Arc<ExchangeLog>>) -> Self {
        Self { entrant: entrant.clone(), variant, log, running: None, was_held_up: false }
    }

    fn start(&self) -> Result<(Link, Box<dyn Client>)> {
        check_dialect(&self.entrant, self.variant)?;
        self.entrant.program()?;
        let name = quote(&self.entrant.name);
        let process =
            Process::start(&self.entrant, self.log.clone()).with_context(|| format!("engine {name} cannot start"))?;
        let (entrant, habits, thought) = (self.entrant.clone(), Habits::default(), Thought::default());
        let mut link = Link { process, entrant, variant: self.variant, habits, thought };
        let mut client: Box<dyn Client> = match self.entrant.proto {
            Dialect::Native | Dialect::Gtp => Box::<gtp::Gtp>::default(),
            Dialect::Uci => Box::<uci::Uci>::default(),
            Dialect::NBoard => Box::<nboard::NBoard>::default(),
        };
        client.introduce(&mut link).with_context(|| self.cannot_start())?;
        Ok((link, client))
    }

    fn cannot_start(&self) -> String {
        let (name, dialect) = (quote(&self.entrant.name), self.entrant.proto.name());
        format!("engine {name} cannot start a game of {} with proto={dialect}", self.variant.name)
    }

    /// Finds out before the first game what the engine cannot do, and warns of what it is known not to.
    /// `set_up` is one of the games to come that does not begin at the usual start.
    pub fn audition(mut self, set_up: Option<&Game>, warned: &mut Vec<String>) -> Result<()> {
        let seat = |game| Seat { id: None, side: Side::First, seed: 0, game };
        let usual = Game::new(self.variant);
        self.sit_down(&seat(&usual))?;
        let (context, name) = (self.cannot_start(), quote(&self.entrant.name));
        let (link, client) = self.running.as_mut().context("the engine is not running")?;
        let habit = client.check_board(link).and_then(|()| link.habits.check(&link.entrant)).context(context)?;
        let warning = habit.map(|habit| format!("warning: engine {name} {habit}"));
        warned.extend(warning.filter(|warning| !warned.contains(warning)).inspect(|warning| note(warning)));
        set_up.map_or(Ok(()), |game| self.sit_down(&seat(game)))
    }
}

impl Player for Contestant {
    fn name(&self) -> &str {
        &self.entrant.name
    }

    fn full_clock(&self) -> Option<Clock> {
        self.entrant.full_clock()
    }

    /// An engine that has died since its last game gets a fresh start; only that one must work.
    fn sit_down(&mut self, seat: &Seat) -> Result<()> {
        let side = self.variant.side_name(seat.side);
        let init: Vec<String> = self.entrant.init.iter().map(|line| line.replace("{side}", side)).collect();
        let begin = |(link, client): &mut (Link, Box<dyn Client>)| {
            seat.id.inspect(|id| link.process.mark(&format!("game {id} begins, as {side}")));
            client.new_game(link, seat, &init)
        };
        if self.running.as_mut().is_none_or(|running| begin(running).is_err()) {
            self.running = None;
            let mut running = self.start()?;
            begin(&mut running).with_context(|| format!("engine {} cannot start a game", quote(self.name())))?;
            self.running = Some(running);
        }
        Ok(())
    }

    fn answer(&mut self, game: &Game, clocks: [Option<Clock>; 2]) -> Result<(Answer, Duration)> {
        let (link, client) = self.running.as_mut().context("the engine was asked to move before its game began")?;
        let time_allowed = self.entrant.time_allowed(clocks[game.mover().index()]);
        let mut patience = Patience::new(&self.entrant, time_allowed);
        let reply = client.request_move(link, game, clocks, &mut patience);
        let thought = std::mem::take(&mut link.thought);
        let ended = if reply.is_ok() { link.process.last_heard } else { Moment::now() };
        let (time, pause) = (ended.awake_since(patience.asked), ended.suspended_since(patience.asked));
        let is_late = match &reply {
            Ok(_) => time_allowed.is_some_and(|allowed| time + pause > allowed),
            Err(fault) => matches!(fault, Fault::Time(_)),
        };
        self.was_held_up = is_late && pause >= SUSPENSION;
        let checked = reply.and_then(|text| match game.parse_legal(&text) {
            _ if text.eq_ignore_ascii_case("resign") => Err(Fault::Resign),
            parsed => parsed.map_err(|error| Fault::IllegalMove(format!("{error:#}"))),
        });
        if checked.as_ref().is_err_and(|fault| *fault != Fault::Resign) {
            self.running = None;
            if interruption::comes_within(BENEFIT_OF_THE_DOUBT) {
                return Ok((Answer::Adjourn, Duration::ZERO));
            }
        }
        Ok((checked.map_or_else(Answer::Forfeit, |mv| Answer::Move(mv, thought)), time))
    }

    fn was_held_up(&self) -> bool {
        self.was_held_up
    }
}

impl Drop for Contestant {
    fn drop(&mut self) {
        if let Some((link, _)) = self.running.take() {
            link.process.dismiss("quit");
        }
    }
}
