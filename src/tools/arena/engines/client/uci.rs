//! The GUI's side of UCI.

use anyhow::{Context, Result, bail, ensure};

use super::{Client, Connection, search_info};
use crate::engine::{Clock, Game};
use crate::protocol::uci::print::move_list;
use crate::protocol::uci::{DEFAULT_VARIANT, white};
use crate::support::text::{quote, unknown_name_message};
use crate::tools::arena::engines::process::Deadline;
use crate::tools::arena::referee::GameSetup;
use crate::tools::arena::referee::fault::Fault;

const MAX_OPTIONS: usize = 1000;

#[derive(Default)]
pub struct Uci {
    is_sowflip: bool,
    options: Vec<UciOption>,
    /// The `position` command of the current game, without its moves.
    position_command: String,
}

/// An option that the engine declared in its reply to `uci`.
struct UciOption {
    name: String,
    /// The words after `type`, such as `spin default 1 min 1 max 8`.
    description: Vec<String>,
}

impl UciOption {
    fn parse(line: &str) -> Option<Self> {
        let (name, description) = line.strip_prefix("option name ")?.split_once(" type ")?;
        Some(Self {
            name: name.trim().to_owned(),
            description: description.split_whitespace().map(str::to_owned).collect(),
        })
    }

    fn values_of<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.description.windows(2).filter(move |pair| pair[0] == key).map(|pair| pair[1].as_str())
    }

    /// The value as the engine spells it, or `None` if it is invalid. UCI engines ignore invalid values silently.
    fn validate<'a>(&'a self, value: &'a str) -> Option<&'a str> {
        let bound = |key| self.values_of(key).next().and_then(|bound| bound.parse::<i64>().ok());
        match (self.description.first()?.as_str(), value.to_ascii_lowercase().as_str()) {
            ("check", "true" | "on") => Some("true"),
            ("check", "false" | "off") => Some("false"),
            ("check", _) => None,
            ("spin", _) => {
                let range = bound("min").unwrap_or(i64::MIN)..=bound("max").unwrap_or(i64::MAX);
                range.contains(&value.parse().ok()?).then_some(value)
            }
            ("combo", _) => self.values_of("var").find(|choice| choice.eq_ignore_ascii_case(value)),
            _ => Some(value),
        }
    }
}

impl Uci {
    fn find_option(&self, name: &str) -> Option<&UciOption> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    fn set_option(&self, engine: &Connection, name: &str, value: &str) -> Result<()> {
        let (name, value) = match self.find_option(name) {
            Some(option) => {
                let refusal = || format!("its option {} does not take {}", quote(name), quote(value));
                (option.name.as_str(), option.validate(value).with_context(refusal)?)
            }
            // Sowflip also accepts the option names of its native protocol, and reports an unknown name itself.
            None if self.is_sowflip => (name, value),
            None => bail!(unknown_name_message(
                "option",
                name,
                self.options.iter().map(|option| option.name.as_str()),
                "it does not list it"
            )),
        };
        engine.process.send(&format!("setoption name {name} value {value}"));
        Ok(())
    }

    fn wait_until_ready(&self, engine: &mut Connection) -> Result<()> {
        engine.process.send("isready");
        let mut deadline = engine.command_deadline();
        loop {
            let line = engine.process.receive(&mut deadline)?;
            if line == "readyok" {
                return Ok(());
            }
            if self.is_sowflip
                && let Some(error) = line.strip_prefix("info string error: ")
            {
                bail!("it said {}", quote(error));
            }
        }
    }
}

impl Client for Uci {
    fn handshake(&mut self, engine: &mut Connection) -> Result<()> {
        engine.process.send("uci");
        let mut reported_name = String::new();
        let mut deadline = engine.command_deadline();
        loop {
            let line = engine.process.receive(&mut deadline)?;
            if line == "uciok" {
                break;
            }
            if let Some(name) = line.strip_prefix("id name ") {
                reported_name = name.trim().to_owned();
            }
            if self.options.len() < MAX_OPTIONS
                && let Some(option) = UciOption::parse(&line)
            {
                self.options.push(option);
            }
        }
        self.is_sowflip = engine.identify(&reported_name);
        if self.is_sowflip {
            // Sowflip also accepts variants with house rules, which are too many for the option to list.
            engine.process.send(&format!("setoption name UCI_Variant value {}", engine.variant.name));
        } else if self.find_option("UCI_Variant").is_some() {
            self.set_option(engine, "UCI_Variant", engine.variant.name)?;
        } else {
            ensure!(
                engine.variant.name == DEFAULT_VARIANT,
                "without the option UCI_Variant it plays only {DEFAULT_VARIANT}"
            );
        }
        // Most engines search for ever after a `go` without limits.
        ensure!(self.is_sowflip || engine.config.has_limit(), "it needs a limit: depth, nodes, movetime or tc");
        for (name, value) in &engine.config.option {
            self.set_option(engine, name, value)?;
        }
        self.wait_until_ready(engine)
    }

    fn new_game(&mut self, engine: &mut Connection, setup: &GameSetup, init: &[String]) -> Result<()> {
        engine.process.send("ucinewgame");
        self.position_command =
            setup.custom_start().map_or("position startpos".to_owned(), |start| format!("position fen {start}"));
        if self.is_sowflip
            && let Some(seed) = engine.seed_for(setup)
        {
            self.set_option(engine, "Seed", &seed.to_string())?;
        }
        for line in init {
            engine.process.send(line);
        }
        self.wait_until_ready(engine)
    }

    fn request_move(
        &mut self,
        engine: &mut Connection,
        game: &Game,
        clocks: [Option<Clock>; 2],
        deadline: &mut Deadline,
    ) -> Result<String, Fault> {
        let mut request = self.position_command.clone();
        if !game.history().is_empty() {
            let moves = move_list(engine.variant, game.history().iter().map(|played| played.mv));
            request += &format!(" moves {moves}");
        }
        request.push_str("\ngo");
        if let Some(movers_clock) = clocks[game.mover().index()] {
            for (letter, clock) in ["w", "b"].into_iter().zip(white(engine.variant).orient(clocks)) {
                // An opponent without a clock is reported with the mover's time.
                let clock = clock.unwrap_or(movers_clock);
                let (time, increment) = (clock.left().as_millis(), clock.increment().as_millis());
                request += &format!(" {letter}time {time} {letter}inc {increment}");
            }
        }
        for (name, limit) in
            [("depth", engine.config.depth), ("nodes", engine.config.nodes), ("movetime", engine.config.movetime)]
        {
            if let Some(limit) = limit {
                request += &format!(" {name} {limit}");
            }
        }
        engine.process.send(&request);
        loop {
            let line = engine.process.receive(deadline)?;
            let mut words = line.split_whitespace();
            if words.next() == Some("bestmove") {
                return Ok(words.next().unwrap_or_default().to_owned());
            }
            search_info::read_info(&line, engine.variant, &mut engine.search_info);
        }
    }
}
