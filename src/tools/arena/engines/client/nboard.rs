//! The GUI's side of NBoard's protocol.

use anyhow::{Result, bail, ensure};

use super::{Client, Fault, Link, Patience, Seat, thoughts};
use crate::engine::{Clock, Game, Variant};
use crate::record::ggf;
use crate::support::text::quote;

const DEEPEST: u64 = 60;

#[derive(Default)]
pub struct NBoard {
    is_ours: bool,
    pings: u64,
}

impl NBoard {
    /// Waits until the engine has dealt with all that was sent.
    fn synchronise(&mut self, link: &mut Link) -> Result<()> {
        self.pings += 1;
        link.process.send(&format!("ping {}", self.pings));
        let pong = format!("pong {}", self.pings);
        let mut patience = link.patience();
        loop {
            let line = link.process.receive(&mut patience)?;
            // Some give their name only once they have a depth.
            if let Some(own_name) = line.strip_prefix("set myname ") {
                self.is_ours = link.recognise(own_name);
            }
            match line.strip_prefix("status error: ") {
                Some(error) if self.is_ours => bail!("it said {}", quote(error)),
                _ if line == pong => return Ok(()),
                _ => {}
            }
        }
    }
}

impl Client for NBoard {
    fn introduce(&mut self, link: &mut Link) -> Result<()> {
        link.process.send("nboard 2");
        self.synchronise(link)?;
        // The protocol cannot ask, and other engines take any board for 8×8.
        ensure!(
            self.is_ours || link.variant == Variant::standard(),
            "NBoard's protocol serves other engines only on 8x8"
        );
        // NTest does not move until it has a depth.
        ensure!(self.is_ours || link.entrant.has_limit(), "it needs a limit: depth or tc");
        if let Some(depth) = link.entrant.depth.or(link.entrant.tc.map(|_| DEEPEST)) {
            ensure!(depth <= DEEPEST, "NBoard's protocol has no depth above {DEEPEST}");
            link.process.send(&format!("set depth {depth}"));
        }
        for (name, value) in &link.entrant.option {
            ensure!(
                self.is_ours || name == "contempt",
                "NBoard's protocol has no option {}; use arg= or init=",
                quote(name)
            );
            link.process.send(&format!("set {}{name} {value}", if name == "contempt" { "" } else { "option " }));
        }
        self.synchronise(link)
    }

    fn new_game(&mut self, link: &mut Link, seat: &Seat, init: &[String]) -> Result<()> {
        if self.is_ours {
            link.process.send("newgame");
        }
        if let Some(seed) = link.seed_for(seat).filter(|_| self.is_ours) {
            link.process.send(&format!("set option seed {seed}"));
        }
        init.iter().for_each(|line| link.process.send(line));
        self.synchronise(link)
    }

    fn request_move(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: [Option<Clock>; 2],
        patience: &mut Patience,
    ) -> Result<String, Fault> {
        link.process.send(&format!("set game {}\ngo", ggf::for_engine(game, clocks[game.mover().index()])));
        loop {
            if let Some(mv) = thoughts::read_nboard(&link.process.receive(patience)?, &mut link.thought) {
                return Ok(mv.to_owned());
            }
        }
    }
}
