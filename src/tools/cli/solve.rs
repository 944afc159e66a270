//! `sowflip solve`: the proven value of each position of a file.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde_json::json;

use super::{say, wrong_call};
use crate::engine::{Engine, Game, SolvedValue, Variant};
use crate::record::{Entry, Reader};
use crate::search::SearchControl;
use crate::support::text::counted;
use crate::tools::machine;
use crate::tools::terminal::progress::{Thinking, note};

#[derive(clap::Args)]
pub struct Arguments {
    /// Positions, as in OBF, or games to solve from their last position; - reads stdin
    file: PathBuf,
    /// Threads that search
    #[arg(long, value_name = "N", default_value = "1")]
    threads: String,
    /// Memory for the tables [default: 64]
    #[arg(long, value_name = "MIB")]
    hash: Option<String>,
    /// The variant, where the file does not say [default: the first that fits]
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    /// Give the value of every move, best first
    #[arg(long)]
    all: bool,
    /// Write a line of JSON for each position
    #[arg(long)]
    json: bool,
}

struct Solved {
    /// `None` if the game is over.
    mv: Option<String>,
    value: SolvedValue,
    /// With `--all`, every move and its value.
    moves: Option<Vec<(String, SolvedValue)>>,
    nodes: u64,
    time: Duration,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut engine = machine::engine(Variant::standard())?;
    engine.set_option("threads", &arguments.threads).map_err(wrong_call)?;
    arguments.hash.iter().try_for_each(|hash| engine.set_option("hash", hash)).map_err(wrong_call)?;
    let mut file = Reader::open(&arguments.file, "position", arguments.variant.into())?;
    crate::tools::os::exit_when_stdout_closes();

    let (mut count, mut bad_lines, mut nodes, mut time) = (0, 0, 0, Duration::ZERO);
    while let Some(entry) = file.next() {
        match entry {
            Entry::Note(text) => note(&text),
            Entry::Game(record) => {
                let (game, details) = (record.game(), &record.details);
                let solved = solve(&mut engine, game, arguments.all)?;
                (count, nodes, time) = (count + 1, nodes + solved.nodes, time + solved.time);
                say(&if arguments.json { as_json(game, &solved) } else { as_text(count, &solved) })?;
                if let Some(published) =
                    details.published_score.filter(|&score| solved.value != SolvedValue::Margin(score))
                {
                    note(&format!("{}: the file says {published:+}, but the value is {}", file.place(), solved.value));
                }
            }
            Entry::Bad(error) if file.number == 0 => return Err(error),
            Entry::Bad(error) => {
                bad_lines += 1;
                note(&format!("{error:#}"));
            }
        }
    }
    ensure!(count + bad_lines > 0, "{} holds no positions", file.name);
    note(&format!("{}, {nodes} nodes, {:.3} s", counted(count, "position"), time.as_secs_f64()));
    ensure!(bad_lines == 0, "{} of {} could not be read", counted(bad_lines, "line"), file.name);
    Ok(())
}

/// Each position starts with empty tables, so that its figures do not depend on the others.
fn solve(engine: &mut Engine, game: &Game, all: bool) -> Result<Solved> {
    if let Some(value) = game.final_value() {
        return Ok(Solved { mv: None, value, moves: all.then(Vec::new), nodes: 0, time: Duration::ZERO });
    }
    let (variant, control) = (game.variant(), SearchControl::default());
    engine.new_game(variant);
    engine.set_game(game.clone());
    let solutions = Thinking::shown_if(true, &control, |thinking| {
        engine.solve(all, &control, &mut |lines| thinking.update(variant, lines))
    })?;
    let best = solutions[0];
    Ok(Solved {
        mv: Some(variant.move_name(best.mv)),
        value: best.value,
        moves: all.then(|| solutions.iter().map(|it| (variant.move_name(it.mv), it.value)).collect()),
        nodes: control.nodes(),
        time: control.elapsed(),
    })
}

fn as_text(number: usize, solved: &Solved) -> String {
    let (mv, value) = (solved.mv.as_deref().unwrap_or("over"), solved.value.to_string());
    let line = format!("{number:3}  {mv:4} {value:>4} {:14} nodes {:9.3} s", solved.nodes, solved.time.as_secs_f64());
    let others = solved.moves.iter().flatten().skip(1);
    others.fold(line, |text, (mv, value)| format!("{text}\n     {mv:4} {:>4}", value.to_string()))
}

fn as_json(game: &Game, solved: &Solved) -> String {
    let score = |value: SolvedValue| match value {
        SolvedValue::Margin(margin) => json!(margin),
        SolvedValue::Wdl(verdict) => json!(verdict.name()),
    };
    let mut line = json!({
        "position": game.position(), "move": solved.mv, "score": score(solved.value),
        "nodes": solved.nodes, "seconds": solved.time.as_micros() as f64 / 1e6,
    });
    if let Some(moves) = &solved.moves {
        line["moves"] = moves.iter().map(|(mv, value)| json!({"move": mv, "score": score(*value)})).collect();
    }
    line.to_string()
}
