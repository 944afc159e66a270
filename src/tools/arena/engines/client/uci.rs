//! The GUI's side of UCI.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};

use super::{Client, Fault, Link, Patience, Seat, thoughts};
use crate::engine::{Clock, Game};
use crate::protocol::uci::print::move_list;
use crate::protocol::uci::{DEFAULT_VARIANT, white};
use crate::support::text::{quote, unknown};

const MOST_OPTIONS: usize = 1000;

#[derive(Default)]
pub struct Uci {
    is_ours: bool,
    options: Vec<Declared>,
    /// How the game's `position` commands begin.
    start: String,
}

/// An `option` line of the engine's greeting.
struct Declared {
    name: String,
    /// The words from the type on, such as `spin default 1 min 1 max 8`.
    description: Vec<String>,
}

impl Declared {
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

    /// An engine drops a value that it cannot take without a word, so it is checked here.
    fn checked<'a>(&'a self, value: &'a str) -> Option<&'a str> {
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
    fn declared(&self, name: &str) -> Option<&Declared> {
        self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name))
    }

    fn set_option(&self, link: &Link, name: &str, value: &str) -> Result<()> {
        let (name, value) = match self.declared(name) {
            Some(option) => {
                let refusal = || format!("its option {} does not take {}", quote(name), quote(value));
                (option.name.as_str(), option.checked(value).with_context(refusal)?)
            }
            // Ours also knows its native names, and says so if it does not.
            None if self.is_ours => (name, value),
            None => bail!(unknown(
                "option",
                name,
                self.options.iter().map(|option| option.name.as_str()),
                "it does not list it"
            )),
        };
        link.process.send(&format!("setoption name {name} value {value}"));
        Ok(())
    }

    fn await_ready(&self, link: &mut Link) -> Result<()> {
        link.process.send("isready");
        let read = |line: &str| match line.strip_prefix("info string error: ") {
            Some(error) if self.is_ours => Some(Err(anyhow::anyhow!("it said {}", quote(error)))),
            _ => (line == "readyok").then_some(Ok(())),
        };
        link.await_line(&mut link.patience(), read)?
    }
}

impl Client for Uci {
    fn introduce(&mut self, link: &mut Link) -> Result<()> {
        link.process.send("uci");
        let mut own_name = String::new();
        link.await_line(&mut link.patience(), |line| {
            line.strip_prefix("id name ").inspect(|name| own_name = name.trim().to_owned());
            self.options.extend(Declared::parse(line).filter(|_| self.options.len() < MOST_OPTIONS));
            (line == "uciok").then_some(())
        })?;
        self.is_ours = link.recognise(&own_name);
        if self.is_ours {
            // Ours takes house rules too, which no list could hold.
            link.process.send(&format!("setoption name UCI_Variant value {}", link.variant.name));
        } else if self.declared("UCI_Variant").is_some() {
            self.set_option(link, "UCI_Variant", link.variant.name)?;
        } else {
            ensure!(
                link.variant.name == DEFAULT_VARIANT,
                "without the option UCI_Variant it plays only {DEFAULT_VARIANT}"
            );
        }
        // To most engines a bare `go` means for ever.
        ensure!(self.is_ours || link.entrant.has_limit(), "it needs a limit: depth, nodes, movetime or tc");
        link.entrant.option.iter().try_for_each(|(name, value)| self.set_option(link, name, value))?;
        self.await_ready(link)
    }

    fn new_game(&mut self, link: &mut Link, seat: &Seat, init: &[String]) -> Result<()> {
        link.process.send("ucinewgame");
        self.start =
            seat.special_start().map_or("position startpos".to_owned(), |start| format!("position fen {start}"));
        if let Some(seed) = link.seed_for(seat).filter(|_| self.is_ours) {
            self.set_option(link, "Seed", &seed.to_string())?;
        }
        init.iter().for_each(|line| link.process.send(line));
        self.await_ready(link)
    }

    fn request_move(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: [Option<Clock>; 2],
        patience: &mut Patience,
    ) -> Result<String, Fault> {
        let mut request = self.start.clone();
        if !game.history().is_empty() {
            let _ = write!(request, " moves {}", move_list(link.variant, game.history().iter().map(|turn| turn.mv)));
        }
        request.push_str("\ngo");
        if let Some(own) = clocks[game.mover().index()] {
            for (letter, clock) in ["w", "b"].into_iter().zip(white(link.variant).orient(clocks)) {
                let clock = clock.unwrap_or(own);
                let _ = write!(
                    request,
                    " {letter}time {} {letter}inc {}",
                    clock.left().as_millis(),
                    clock.increment().as_millis()
                );
            }
        }
        for (name, limit) in
            [("depth", link.entrant.depth), ("nodes", link.entrant.nodes), ("movetime", link.entrant.movetime)]
        {
            if let Some(limit) = limit {
                let _ = write!(request, " {name} {limit}");
            }
        }
        link.process.send(&request);
        loop {
            let line = link.process.receive(patience)?;
            let mut words = line.split_whitespace();
            if words.next() == Some("bestmove") {
                return Ok(words.next().unwrap_or_default().to_owned());
            }
            thoughts::read_info(&line, link.variant, &mut link.thought);
        }
    }
}
