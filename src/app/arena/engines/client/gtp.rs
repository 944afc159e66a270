//! The controller's side of GTP, and of the native protocol that extends it.
//!
//! Passes are left out, since some engines refuse even a forced one.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::{Client, Fault, Link, OWN_NAME, Patience};
use crate::app::arena::engines::entrant::Dialect;
use crate::engine::{Clock, Game};
use crate::game::{Move, Side};
use crate::support::text::quote;

/// Of a long reply, only so much is kept.
const LONGEST_REPLY: usize = 1 << 16;

#[derive(Default)]
pub struct Gtp {
    commands: Vec<String>,
    is_ours: bool,
    /// GTP itself has only whole seconds.
    takes_fractions: bool,
    /// How many of the game's plies the engine knows.
    plies_told: usize,
}

fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// The next reply: its text, or the engine's refusal. With `is_strict`, stray lines are a fault.
fn read_reply(link: &mut Link, patience: &mut Patience, is_strict: bool) -> Result<Result<String, String>, Fault> {
    let is_aside = |line: &str| !is_strict || line.is_empty() || line.starts_with("info ") || line.starts_with('#');
    let first =
        link.await_line(patience, |line| (line.starts_with(['=', '?']) || !is_aside(line)).then(|| line.to_owned()))?;
    let Some(mut text) = first.strip_prefix(['=', '?']).map(|text| text.trim().to_owned()) else {
        return Err(Fault::IllegalMove(format!("said {}, which is no reply", quote(&first))));
    };
    link.await_line(patience, |line| {
        if !line.is_empty() && text.len() < LONGEST_REPLY {
            text = format!("{text}\n{line}");
        }
        line.is_empty().then_some(())
    })?;
    Ok(if first.starts_with('=') { Ok(text) } else { Err(text) })
}

fn try_command(link: &mut Link, command: &str) -> Result<Result<String, String>, Fault> {
    link.process.send(command);
    read_reply(link, &mut link.patience(), false)
}

fn insist(link: &mut Link, command: &str) -> Result<String> {
    match try_command(link, command)? {
        Ok(reply) => Ok(reply),
        Err(refusal) => bail!("it refused {}: {}", quote(command), quote(&refusal)),
    }
}

impl Gtp {
    fn knows(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    fn seconds(&self, time: Duration) -> String {
        if self.takes_fractions && time.subsec_millis() > 0 {
            format!("{:.3}", time.as_secs_f64())
        } else {
            time.as_secs().to_string()
        }
    }

    fn introduce_native(&mut self, link: &mut Link) -> Result<()> {
        let is_plain_gtp = self.knows("boardsize") && !self.knows("setvariant");
        ensure!(!is_plain_gtp, "it speaks plain GTP, so give it proto=gtp");
        self.takes_fractions = true;
        insist(link, &format!("setvariant {}", link.variant.name))?;
        let entrant = link.entrant.clone();
        for (name, limit) in [("depth", entrant.depth), ("nodes", entrant.nodes), ("movetime", entrant.movetime)] {
            limit.map(|limit| insist(link, &format!("setoption {name} {limit}"))).transpose()?;
        }
        entrant.tc.map(|[main, increment]| insist(link, &format!("clock {main} {increment}"))).transpose()?;
        Ok(())
    }

    fn introduce_gtp(&mut self, link: &mut Link) -> Result<()> {
        if self.knows("set_game") {
            insist(link, &format!("set_game {}", link.variant.game))?;
        }
        insist(link, &format!("boardsize {}", link.variant.board_size.unwrap_or_default()))?;
        ensure!(
            link.entrant.option.is_empty() || self.knows("setoption"),
            "it has no command for options; use arg= or init="
        );
        let has_increment = link.entrant.tc.is_some_and(|[_, increment]| increment > 0.0);
        ensure!(!has_increment || self.knows("time_left"), "without time_left it cannot be told of an increment");
        if let Some(time) = link.entrant.time_per_move().or(link.entrant.time_control().map(|[main, _]| main)) {
            self.takes_fractions = try_command(link, "time_settings 1.5 0 0")?.is_ok();
            ensure!(
                self.takes_fractions || time.subsec_millis() == 0,
                "it takes no time limit with a fraction of a second"
            );
        }
        Ok(())
    }
}

impl Client for Gtp {
    fn introduce(&mut self, link: &mut Link) -> Result<()> {
        self.is_ours = try_command(link, "name")?.is_ok_and(|name| name == OWN_NAME);
        self.commands =
            try_command(link, "list_commands")?.unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        if link.entrant.proto == Dialect::Native {
            self.introduce_native(link)?;
        } else {
            self.introduce_gtp(link)?;
        }
        for (name, value) in link.entrant.option.clone() {
            let quote = if value.contains([' ', '#']) { "\"" } else { "" };
            insist(link, &format!("setoption {name} {quote}{value}{quote}"))?;
        }
        Ok(())
    }

    fn new_game(&mut self, link: &mut Link, seed: u64, init: &[String]) -> Result<()> {
        self.plies_told = 0;
        let is_native = link.entrant.proto == Dialect::Native;
        insist(link, if is_native { "newgame" } else { "clear_board" })?;
        // GTP has no increment; the engine sees it arrive in `time_left`.
        match (link.entrant.time_per_move(), link.entrant.time_control()) {
            (Some(time), _) if !is_native => insist(link, &format!("time_settings 0 {} 1", self.seconds(time)))?,
            (_, Some([main, _])) if !is_native => insist(link, &format!("time_settings {} 0 0", self.seconds(main)))?,
            _ => String::new(),
        };
        if self.is_ours && link.takes_seed() {
            insist(link, &format!("setoption seed {seed}"))?;
        }
        init.iter().try_for_each(|line| insist(link, line).map(drop))
    }

    fn request_move(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: [Option<Clock>; 2],
        patience: &mut Patience,
    ) -> Result<String, Fault> {
        let mover = colour(game.mover());
        let untold = game.turns()[self.plies_told..].iter().filter(|turn| turn.mv != Move::PASS);
        let mut commands: Vec<String> =
            untold.map(|turn| format!("play {} {}", colour(turn.side), link.variant.move_name(turn.mv))).collect();
        if let Some(clock) = clocks[game.mover().index()].filter(|_| self.knows("time_left")) {
            commands.push(format!("time_left {mover} {} 0", self.seconds(clock.left())));
        }
        commands.push(format!("genmove {mover}"));
        link.process.send(&commands.join("\n"));
        self.plies_told = game.turns().len() + 1;

        let mut reply = String::new();
        for command in commands {
            let refused = |refusal: String| Fault::IllegalMove(format!("refused '{command}': {}", quote(&refusal)));
            reply = read_reply(link, patience, true)?.map_err(refused)?;
        }
        Ok(reply)
    }
}
