//! The controller's side of GTP, and of the native protocol that extends it.
//!
//! Passes are never sent, because some engines refuse even a forced pass.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{Client, Connection, search_info};
use crate::engine::{Clock, Game, Variant};
use crate::rules::{Move, Side};
use crate::support::text::quote;
use crate::tools::arena::engines::config::Dialect;
use crate::tools::arena::engines::process::Deadline;
use crate::tools::arena::engines::transcript::Speaker;
use crate::tools::arena::referee::GameSetup;
use crate::tools::arena::referee::fault::Fault;

/// The rest of a longer reply is dropped.
const MAX_REPLY_BYTES: usize = 1 << 16;

/// The text of a success reply (`=`), or of a failure reply (`?`).
type Reply = Result<String, String>;

/// An engine may read its times as integers, which GTP allows, and so not survive being offered a fraction.
#[derive(Debug)]
pub struct CrashedOnFraction;

impl std::fmt::Display for CrashedOnFraction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("it crashed on a fraction of a second")
    }
}

impl std::error::Error for CrashedOnFraction {}

#[derive(Default)]
pub struct Gtp {
    /// The engine's reply to `list_commands`.
    commands: Vec<String>,
    is_sowflip: bool,
    takes_time_settings: bool,
    may_try_fractions: bool,
    /// Whether the engine accepts fractions of a second. Standard GTP has only whole seconds.
    takes_fractions: bool,
    /// How many plies of the current game the engine already knows.
    plies_sent: usize,
}

fn colour(side: Side) -> &'static str {
    ["black", "white"][side.index()]
}

/// Reads the next reply, which starts with `=` or `?` and ends with an empty line.
///
/// Stray lines before the reply are skipped. During a game, however, a stray line followed by an empty line must be a
/// malformed reply, and waiting for another reply would only hang.
fn read_reply(engine: &mut Connection, deadline: &mut Deadline, is_in_game: bool) -> Result<Reply, Fault> {
    let mut stray_line: Option<String> = None;
    let first = loop {
        let line = engine.process.receive(deadline)?;
        if line.starts_with(['=', '?']) {
            break line;
        }
        let previous_stray_line = stray_line.take();
        if is_in_game
            && line.is_empty()
            && let Some(stray) = previous_stray_line
        {
            return Err(Fault::IllegalMove(format!("said {}, which is no reply", quote(&stray))));
        }
        if line.starts_with("info ") {
            search_info::read_info(&line, engine.variant, &mut engine.search_info);
        } else if !line.is_empty() && !line.starts_with('#') {
            engine.process.transcript().add_stray_line(&line);
            stray_line = Some(line);
        }
    };
    let mut text = first[1..].trim().to_owned();
    loop {
        let line = engine.process.receive(deadline)?;
        if line.is_empty() {
            break;
        }
        if text.len() < MAX_REPLY_BYTES {
            text = format!("{text}\n{line}");
        }
    }
    Ok(if first.starts_with('=') { Ok(text) } else { Err(text) })
}

/// A move takes one line. Any further lines in the reply are stray output.
fn first_line(reply: &str) -> &str {
    reply.trim_start().lines().next().unwrap_or_default()
}

fn try_command(engine: &mut Connection, command: &str) -> Result<Reply, Fault> {
    engine.process.send(command);
    read_reply(engine, &mut engine.command_deadline(), false)
}

/// Sends a command that must succeed.
fn run_command(engine: &mut Connection, command: &str) -> Result<String> {
    match try_command(engine, command)? {
        Ok(reply) => Ok(reply),
        Err(refusal) => bail!("it refused {}: {}", quote(command), quote(&refusal)),
    }
}

/// Notes that the engine cannot be told of a limit. A match can do without, since the referee keeps the time.
fn note_untold_limit(engine: &mut Connection, key: &str, command: &str) {
    let outcome = if matches!(key, "movetime" | "tc") { "; it still loses if it is late" } else { "" };
    engine.shortcomings.push(format!("refuses {}, so it is not told of {key}{outcome}", quote(command)));
}

impl Gtp {
    pub fn new(may_try_fractions: bool) -> Self {
        Self { may_try_fractions, ..Self::default() }
    }

    fn supports(&self, command: &str) -> bool {
        self.commands.iter().any(|known| known == command)
    }

    fn format_seconds(&self, time: Duration) -> String {
        if self.takes_fractions && time.subsec_millis() > 0 {
            format!("{:.3}", time.as_secs_f64())
        } else {
            time.as_secs().to_string()
        }
    }

    fn handshake_native(&mut self, engine: &mut Connection) -> Result<()> {
        let is_plain_gtp = self.supports("boardsize") && !self.supports("setvariant");
        ensure!(!is_plain_gtp, "it speaks plain GTP, so give it proto=gtp");
        self.takes_fractions = true;
        run_command(engine, &format!("setvariant {}", engine.variant.name)).map_err(|error| {
            let may_be_plain_gtp = self.commands.is_empty() && !error.is::<Fault>();
            if may_be_plain_gtp { anyhow!("{error}; if it speaks plain GTP, give it proto=gtp") } else { error }
        })?;
        let config = &engine.config;
        let options = [("depth", config.depth), ("nodes", config.nodes), ("movetime", config.movetime)];
        let options = options.map(|(key, limit)| Some((key, format!("setoption {key} {}", limit?))));
        let clock = config.tc.map(|[main, increment]| ("tc", format!("clock {main} {increment}")));
        for (key, command) in options.into_iter().chain([clock]).flatten() {
            if self.is_sowflip {
                run_command(engine, &command)?;
            } else if try_command(engine, &command)?.is_err() {
                note_untold_limit(engine, key, &command);
            }
        }
        Ok(())
    }

    fn handshake_gtp(&mut self, engine: &mut Connection) -> Result<()> {
        if self.supports("set_game") {
            run_command(engine, &format!("set_game {}", engine.variant.game))?;
        }
        run_command(engine, &format!("boardsize {}", engine.variant.board_size.unwrap_or_default()))?;
        ensure!(
            engine.config.option.is_empty() || self.supports("setoption"),
            "it has no command for options; use arg= or init="
        );
        if engine.quirks.ignores_clocks() {
            return Ok(());
        }
        self.find_how_to_tell_time(engine)
    }

    /// Many engines have no `list_commands`, and none lists fractions, so the only way to learn is to try.
    fn find_how_to_tell_time(&mut self, engine: &mut Connection) -> Result<()> {
        let (key, time, increment) = match (engine.config.time_per_move(), engine.config.time_control()) {
            (Some(time), _) => ("movetime", time, Duration::ZERO),
            (None, Some([main, increment])) => ("tc", main, increment),
            (None, None) => return Ok(()),
        };
        self.takes_time_settings = try_command(engine, "time_settings 1 0 0")?.is_ok();
        if !self.takes_time_settings {
            note_untold_limit(engine, key, "time_settings");
            return Ok(());
        }
        if self.may_try_fractions {
            self.takes_fractions = match try_command(engine, "time_settings 1.5 0 0") {
                Err(Fault::Crash(_)) => bail!(CrashedOnFraction),
                reply => reply?.is_ok(),
            };
        }
        if !self.takes_fractions && time.subsec_millis() > 0 {
            engine.shortcomings.push(format!("takes only whole seconds, and is told {} s for {key}", time.as_secs()));
        }
        if !increment.is_zero() && !self.supports("time_left") {
            engine.shortcomings.push("lists no time_left, so it is not told of its increment".to_owned());
        }
        Ok(())
    }

    /// The `time_settings` command, if one is needed. GTP has no increment, so the engine only sees it in `time_left`.
    fn time_settings(&self, engine: &Connection) -> Option<String> {
        if !self.takes_time_settings {
            return None;
        }
        Some(match engine.config.time_per_move() {
            Some(time) if engine.quirks.takes_move_time_as_main_time => {
                format!("time_settings {0} {0} 1", time.as_secs())
            }
            Some(time) => format!("time_settings 0 {} 1", self.format_seconds(time)),
            None => format!("time_settings {} 0 0", self.format_seconds(engine.config.time_control()?[0])),
        })
    }

    /// The `time_left` command to send before `genmove`, if one is needed.
    fn time_left(&self, engine: &Connection, mover: &str, clock: Option<Clock>) -> Option<String> {
        if !self.supports("time_left") || engine.quirks.ignores_clocks() {
            return None;
        }
        let (time, moves) = match clock {
            Some(clock) => (clock.left(), 0),
            // Edax also stops at its level's depth, unless it has been sent `time_left`.
            None if engine.quirks.takes_move_time_as_main_time => (engine.config.time_per_move()?, 1),
            None => return None,
        };
        Some(format!("time_left {mover} {} {moves}", self.format_seconds(time)))
    }
}

impl Client for Gtp {
    fn handshake(&mut self, engine: &mut Connection) -> Result<()> {
        self.is_sowflip = try_command(engine, "name")?.is_ok_and(|name| engine.identify(&name));
        self.commands =
            try_command(engine, "list_commands")?.unwrap_or_default().split_whitespace().map(str::to_owned).collect();
        if engine.config.proto == Dialect::Native {
            self.handshake_native(engine)?;
        } else {
            self.handshake_gtp(engine)?;
        }
        if self.is_sowflip {
            run_command(engine, "setoption info on")?;
        }
        for (name, value) in engine.config.option.clone() {
            let quote = if value.contains([' ', '#']) { "\"" } else { "" };
            run_command(engine, &format!("setoption {name} {quote}{value}{quote}"))?;
        }
        Ok(())
    }

    fn new_game(&mut self, engine: &mut Connection, setup: &GameSetup, init: &[String]) -> Result<()> {
        self.plies_sent = 0;
        let is_native = engine.config.proto == Dialect::Native;
        run_command(engine, if is_native { "newgame" } else { "clear_board" })?;
        if let Some(start) = setup.custom_start() {
            ensure!(self.can_set_up_positions(), "GTP cannot set up a position, as the openings need");
            run_command(engine, &format!("setposition {start}"))?;
        }
        if let Some(command) = self.time_settings(engine) {
            run_command(engine, &command)?;
        }
        if self.is_sowflip
            && let Some(seed) = engine.seed_for(setup)
        {
            run_command(engine, &format!("setoption seed {seed}"))?;
        }
        for line in init {
            run_command(engine, line)?;
        }
        Ok(())
    }

    fn can_set_up_positions(&self) -> bool {
        self.supports("setposition")
    }

    /// Some engines accept any size but still play on 8×8. There, the first move of any other board is illegal.
    fn check_board(&mut self, engine: &mut Connection) -> Result<()> {
        let variant = engine.variant;
        if engine.config.proto != Dialect::Gtp || variant.board_size == Variant::standard().board_size {
            return Ok(());
        }
        let mut game = Game::new(variant);
        let (Some(size), Some(first_move)) = (variant.board_size, game.legal().next()) else { return Ok(()) };
        game.push(first_move);
        let mut try_a_move = || -> Result<()> {
            run_command(engine, &format!("play black {}", variant.move_name(first_move)))?;
            if !self.is_sowflip {
                let reply = run_command(engine, "genmove white")?;
                game.parse_legal(first_line(&reply))?;
            }
            Ok(())
        };
        try_a_move().with_context(|| format!("it accepts 'boardsize {size}', but does not play on that board"))
    }

    fn request_move(
        &mut self,
        engine: &mut Connection,
        game: &Game,
        clocks: [Option<Clock>; 2],
        deadline: &mut Deadline,
    ) -> Result<String, Fault> {
        let mover = colour(game.mover());
        let unsent = game.history()[self.plies_sent..].iter().filter(|played| played.mv != Move::PASS);
        let mut commands: Vec<String> = unsent
            .map(|played| format!("play {} {}", colour(played.side), engine.variant.move_name(played.mv)))
            .collect();
        commands.extend(self.time_left(engine, mover, clocks[game.mover().index()]));
        commands.push(format!("genmove {mover}"));
        engine.process.send_untranscribed(&commands.join("\n"));
        // The engine also knows the move that it is about to make.
        self.plies_sent = game.history().len() + 1;

        // The commands were sent together to save round trips. The last reply is the move.
        let mut reply = String::new();
        for command in commands {
            engine.process.transcript().add(Speaker::Runner, &command);
            let refused = |refusal: String| Fault::IllegalMove(format!("refused '{command}': {}", quote(&refusal)));
            reply = read_reply(engine, deadline, true)?.map_err(refused)?;
            if let Some(extra_line) = reply.trim_start().lines().nth(1) {
                engine.process.transcript().add_stray_line(extra_line);
            }
        }
        Ok(first_line(&reply).to_owned())
    }
}
