//! `sowflip analyze`: the best moves and their values, for each game or position of some files.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::inputs::{FilterArguments, GameFiles};
use super::settings::Settings;
use super::{CANNOT_WRITE_STDOUT, usage_error};
use crate::engine::{Engine, Game, Variant};
use crate::protocol::native::json::{ValuedMove, valued_moves};
use crate::protocol::native::print;
use crate::rules::Move;
use crate::search::{PvLine, SearchControl};
use crate::support::text::{pluralise, sanitise_json};
use crate::tools::arena::matches::schedule::Shard;
use crate::tools::terminal::progress::{RateCounter, note};
use crate::tools::{files, os};

/// After a search this long, a write costs little in comparison, so its answer is not kept in the buffer.
const MIN_TIME_TO_FLUSH: Duration = Duration::from_millis(1);

#[derive(clap::Args)]
#[command(after_help = "Each position gets a million nodes, unless --set gives depth, nodes or movetime.")]
pub struct Arguments {
    /// Games or positions in any format, or folders of them; - reads stdin
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// How many of the best moves to value, or all
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_lines)]
    lines: usize,
    /// Value every position of each game, and not only the last
    #[arg(long)]
    every_move: bool,
    /// Positions to search at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Take only every Nth game, beginning with game I
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// The variant, where a file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    #[command(flatten)]
    settings: Settings,
    /// Write a line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    filter: FilterArguments,
}

fn parse_lines(text: &str) -> Result<usize> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(Move::COUNT);
    }
    Ok(text.parse::<NonZeroUsize>().ok().context("write a number from 1, or all")?.get())
}

/// Where a position comes from.
struct Origin {
    file: Arc<str>,
    /// The game's number in its file, from 1.
    game: usize,
    /// The move that the game went on with.
    played: Option<Move>,
}

struct Answer {
    text: String,
    nodes: u64,
    time: Duration,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    for path in &arguments.files {
        files::ensure_not_stdout(path)?;
    }
    let mut engine = arguments.settings.engine_on_all_cores(arguments.variant.unwrap_or(Variant::standard()))?;
    if let Some(threads) = &arguments.threads {
        engine.set_option("threads", threads).map_err(usage_error)?;
    }
    os::exit_when_stdout_closes();

    let mut files = GameFiles::new(&arguments.files, arguments.variant, arguments.filter.filter()?);
    let names_file = files.has_many_files;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut counter = RateCounter::new("position");
    let mut nodes = 0;
    let job = |engine: &mut Engine, (game, origin)| answer(engine, game, &origin, names_file, arguments);
    engine.run_batch(positions(&mut files, arguments), job, |answer| {
        let answer = answer?;
        nodes += answer.nodes;
        counter.add_one();
        out.write_all(answer.text.as_bytes()).context(CANNOT_WRITE_STDOUT)?;
        if answer.time >= MIN_TIME_TO_FLUSH {
            out.flush().context(CANNOT_WRITE_STDOUT)?;
        }
        Ok(())
    })?;
    out.flush().context(CANNOT_WRITE_STDOUT)?;

    let (count, time) = counter.finish();
    let analysed = pluralise(count, "position");
    ensure!(files.failures == 0, "analysed {analysed}, with {}", pluralise(files.failures, "failure"));
    ensure!(count > 0 || arguments.shard.is_some(), "there are no games to analyse");
    note(&format!("{analysed}, {nodes} nodes, {:.3} s", time.as_secs_f64()));
    Ok(())
}

/// The positions that the arguments choose, each as the game up to there.
fn positions(files: &mut GameFiles, arguments: &Arguments) -> impl Iterator<Item = (Game, Origin)> {
    arguments.shard.unwrap_or(Shard::WHOLE).share_of(files).flat_map(|(record, found)| {
        let origin = move |played| Origin { file: Arc::clone(&found.file), game: found.number, played };
        let game = record.final_game().into_owned();
        let earlier = arguments.every_move.then(|| game.steps()).into_iter().flatten();
        earlier
            .map(|(game, mv)| (game, Some(mv)))
            .chain([(game, None)])
            .map(move |(game, played)| (game, origin(played)))
    })
}

fn answer(engine: &mut Engine, game: Game, origin: &Origin, names_file: bool, arguments: &Arguments) -> Result<Answer> {
    let control = SearchControl::default();
    let lines = engine.analyze_afresh(game, &engine.limits(), arguments.lines, &control)?;
    let (game, nodes) = (engine.game(), control.nodes());
    let text = if arguments.json {
        as_json(game, origin, &lines, nodes)?
    } else {
        as_text(game, origin, &lines, nodes, names_file)
    };
    Ok(Answer { text, nodes, time: control.elapsed() })
}

/// It has no time in it, so that two runs give the same bytes.
#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    game: usize,
    ply: usize,
    variant: &'a str,
    position: String,
    played: Option<String>,
    depth: Option<u8>,
    nodes: u64,
    moves: Vec<ValuedMove>,
}

fn as_json(game: &Game, origin: &Origin, lines: &[PvLine], nodes: u64) -> Result<String> {
    let variant = game.variant();
    let line = JsonLine {
        file: &origin.file,
        game: origin.game,
        ply: game.history().len(),
        variant: variant.name,
        position: game.position(),
        played: origin.played.map(|mv| variant.move_name(mv)),
        depth: lines.iter().map(|line| line.depth).min(),
        nodes,
        moves: valued_moves(variant, lines),
    };
    Ok(sanitise_json(serde_json::to_string(&line)?) + "\n")
}

/// Every line begins with its place, so that the output can be searched and sorted.
fn as_text(game: &Game, origin: &Origin, lines: &[PvLine], nodes: u64, names_file: bool) -> String {
    let file = if names_file { format!("{} ", origin.file) } else { String::new() };
    let place = format!("{file}game {} ply {}", origin.game, game.history().len());
    if lines.is_empty() {
        return format!("{place}: {}\n", print::status(game));
    }
    lines.iter().map(|line| format!("{place}: {}\n", print::analysis(game.variant(), line, nodes))).collect()
}
