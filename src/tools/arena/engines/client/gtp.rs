//! The controller's side of GTP, and of the native protocol that extends it.
//!
//! Passes are left out, since some engines refuse even a forced one.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Client, Fault, Link, Patience, Seat, thoughts};
use crate::engine::{Clock, Game, Variant};
use crate::rules::{Move, Side};
use crate::support::text::quote;
use crate::tools::arena::engines::entrant::Dialect;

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

/// The next reply: its text, or the engine's refusal.
///
/// Stray lines are skipped. But in a game, an empty line after one ends what can only have been a broken reply.
fn read_reply(link: &mut Link, patience: &mut Patience, is_in_game: bool) -> Result<Result<String, String>, Fault> {
    let mut stray: Option<String> = None;
    let first = loop {
        let line = link.process.receive(patience)?;
        if line.starts_with(['=', '?']) {
            break line;
        } else if let Some(stray) = stray.take().filter(|_| is_in_game && line.is_empty()) {
            return Err(Fault::IllegalMove(format!("said {}, which is no reply", quote(&stray))));
        } else if line.starts_with("info ") {
            thoughts::read_info(&line, link.variant, &mut link.thought);
        } else if !line.is_empty() && !line.starts_with('#') {
            stray = Some(line);
        }
    };
    let mut text = first[1..].trim().to_owned();
    link.await_line(patience, |line| {
        if !line.is_empty() && text.len() < LONGEST_REPLY {
            text = format!("{text}\n{line}");
        }
        line.is_empty().then_some(())
    })?;
    Ok(if first.starts_with('=') { Ok(text) } else { Err(text) })
}

/// A move has one line; any other has strayed into its reply.
fn first_line(reply: &str) -> &str {
    reply.trim_start().lines().next().unwrap_or_default()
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
        if link.habits.ignores_clocks() {
            return Ok(());
        }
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

    /// GTP has no increment; the engine sees it arrive in `time_left`.
    fn time_settings(&self, link: &Link) -> Option<String> {
        if link.entrant.proto == Dialect::Native || link.habits.ignores_clocks() {
            return None;
        }
        Some(match link.entrant.time_per_move() {
            Some(time) if link.habits.takes_move_time_as_main_time => {
                format!("time_settings {0} {0} 1", time.as_secs())
            }
            Some(time) => format!("time_settings 0 {} 1", self.seconds(time)),
            None => format!("time_settings {} 0 0", self.seconds(link.entrant.time_control()?[0])),
        })
    }

    fn time_left(&self, link: &Link, mover: &str, clock: Option<Clock>) -> Option<String> {
        // Until Edax hears of its time left, it also stops at its level.
        let for_a_move = link.entrant.time_per_move().filter(|_| link.habits.takes_move_time_as_main_time);
        let (time, moves) = clock.map(|clock| (clock.left(), 0)).or(for_a_move.map(|time| (time, 1)))?;
        let is_heeded = self.knows("time_left") && !link.habits.ignores_clocks();
        is_heeded.then(|| format!("time_left {mover} {} {moves}", self.seconds(time)))
    }
}

impl Client for Gtp {
    fn introduce(&mut self, link: &mut Link) -> Result<()> {
        self.is_ours = try_command(link, "name")?.is_ok_and(|name| link.recognise(&name));
        self.commands =
            try_command(link, "list_commands")?.unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        if link.entrant.proto == Dialect::Native {
            self.introduce_native(link)?;
        } else {
            self.introduce_gtp(link)?;
        }
        if self.is_ours {
            insist(link, "setoption info on")?;
        }
        for (name, value) in link.entrant.option.clone() {
            let quote = if value.contains([' ', '#']) { "\"" } else { "" };
            insist(link, &format!("setoption {name} {quote}{value}{quote}"))?;
        }
        Ok(())
    }

    fn new_game(&mut self, link: &mut Link, seat: &Seat, init: &[String]) -> Result<()> {
        self.plies_told = 0;
        let is_native = link.entrant.proto == Dialect::Native;
        insist(link, if is_native { "newgame" } else { "clear_board" })?;
        if let Some(start) = seat.special_start() {
            ensure!(self.knows("setposition"), "GTP cannot set up a position, as the openings need");
            insist(link, &format!("setposition {start}"))?;
        }
        self.time_settings(link).map(|command| insist(link, &command)).transpose()?;
        if let Some(seed) = link.seed_for(seat).filter(|_| self.is_ours) {
            insist(link, &format!("setoption seed {seed}"))?;
        }
        init.iter().try_for_each(|line| insist(link, line).map(drop))
    }

    /// Some engines accept any size and play on 8×8, where the first move on another board is illegal.
    fn check_board(&mut self, link: &mut Link) -> Result<()> {
        let (variant, mut game) = (link.variant, Game::new(link.variant));
        let is_unusual =
            |&size: &usize| link.entrant.proto == Dialect::Gtp && Some(size) != Variant::standard().board_size;
        let Some((size, first)) = variant.board_size.filter(is_unusual).zip(game.legal().next()) else { return Ok(()) };
        game.push(first);
        let mut try_a_move = || {
            insist(link, &format!("play black {}", variant.move_name(first)))?;
            if !self.is_ours {
                game.parse_legal(first_line(&insist(link, "genmove white")?))?;
            }
            anyhow::Ok(())
        };
        try_a_move().with_context(|| format!("it accepts 'boardsize {size}', but does not play on that board"))
    }

    fn request_move(
        &mut self,
        link: &mut Link,
        game: &Game,
        clocks: [Option<Clock>; 2],
        patience: &mut Patience,
    ) -> Result<String, Fault> {
        let mover = colour(game.mover());
        let untold = game.history()[self.plies_told..].iter().filter(|turn| turn.mv != Move::PASS);
        let mut commands: Vec<String> =
            untold.map(|turn| format!("play {} {}", colour(turn.side), link.variant.move_name(turn.mv))).collect();
        commands.extend(self.time_left(link, mover, clocks[game.mover().index()]));
        commands.push(format!("genmove {mover}"));
        link.process.send(&commands.join("\n"));
        self.plies_told = game.history().len() + 1;

        let mut reply = String::new();
        for command in commands {
            let refused = |refusal: String| Fault::IllegalMove(format!("refused '{command}': {}", quote(&refusal)));
            reply = read_reply(link, patience, true)?.map_err(refused)?;
        }
        Ok(first_line(&reply).to_owned())
    }
}
