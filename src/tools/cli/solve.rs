//! `sowflip solve`: the proven value of each position of a file.

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{iter, slice};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::inputs::GameFiles;
use super::{print_line, usage_error};
use crate::engine::{Engine, Game, PartialResult, Solution, SolvedValue, Variant};
use crate::search::SearchControl;
use crate::support::text::pluralise;
use crate::tools::machine;
use crate::tools::terminal::progress::{SearchSpinner, note};

#[derive(clap::Args)]
pub struct Arguments {
    /// Positions, as in OBF, or games to solve from their last position; - reads stdin
    file: PathBuf,
    /// Threads that search; on small positions each has tables of its own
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

struct SolveResult {
    value: SolvedValue,
    /// The best move, or with `--all` every move. A game that is over has none.
    solutions: Vec<Solution>,
    nodes: u64,
    time: Duration,
}

/// A position to solve, and what its file says about it.
struct Problem {
    game: Game,
    /// The file's own value, and where that stands.
    published: Option<(i32, String)>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut engine = machine::engine(Variant::standard())?;
    engine.set_option("threads", &arguments.threads).map_err(usage_error)?;
    if let Some(hash) = &arguments.hash {
        engine.set_option("hash", hash).map_err(usage_error)?;
    }
    let mut files = GameFiles::of_positions(slice::from_ref(&arguments.file), arguments.variant);
    crate::tools::os::exit_when_stdout_closes();

    let started = Instant::now();
    let (mut count, mut nodes) = (0, 0);
    let mut report = |(Problem { game, published }, result): (Problem, Result<SolveResult>)| {
        let result = result?;
        count += 1;
        nodes += result.nodes;
        print_line(&if arguments.json {
            as_json(&game, &result, arguments.all)
        } else {
            as_text(count, game.variant(), &result)
        })?;
        if let Some((score, place)) = published.filter(|&(score, _)| result.value != SolvedValue::Margin(score)) {
            note(&format!("{place}: the file says {score:+}, but the value is {}", result.value));
        }
        Ok(())
    };
    let job = |engine: &mut Engine, problem: Problem, shows_progress: bool| {
        let result = solve(engine, &problem.game, arguments.all, shows_progress);
        (problem, result)
    };

    // Threads work together on a position that is large or alone. In a run of small ones, each takes its own.
    let has_helpers = engine.options().threads > 1;
    let is_small = |problem: &Problem| has_helpers && !problem.game.is_worth_solving_together();
    let problems = files.by_ref().map(|(record, origin)| Problem {
        game: record.game().clone(),
        published: record.details.published_score.map(|score| (score, origin.place)),
    });
    let mut problems = problems.peekable();
    while let Some(problem) = problems.next() {
        if is_small(&problem) && problems.peek().is_some_and(is_small) {
            let more = iter::from_fn(|| problems.next_if(is_small));
            engine.run_batch(iter::once(problem).chain(more), |engine, next| job(engine, next, false), &mut report)?;
        } else {
            report(job(&mut engine, problem, true))?;
        }
    }
    let solved = pluralise(count, "position");
    ensure!(files.failures == 0, "solved {solved}, with {}", pluralise(files.failures, "failure"));
    ensure!(count > 0, "there are no positions to solve");
    note(&format!("{solved}, {nodes} nodes, {:.3} s", started.elapsed().as_secs_f64()));
    Ok(())
}

/// Each position starts with empty tables, so that its figures do not depend on the others.
fn solve(engine: &mut Engine, game: &Game, all_moves: bool, shows_progress: bool) -> Result<SolveResult> {
    if let Some(value) = game.final_value() {
        return Ok(SolveResult { value, solutions: Vec::new(), nodes: 0, time: Duration::ZERO });
    }
    let variant = game.variant();
    let control = SearchControl::default();
    engine.new_game(variant);
    engine.set_game(game.clone());
    let solutions = SearchSpinner::show_if(shows_progress, &control, |spinner| {
        engine.solve(all_moves, &control, &mut |lines| spinner.update(variant, lines))
    })?;
    Ok(SolveResult { value: solutions[0].value, solutions, nodes: control.nodes(), time: control.elapsed() })
}

fn as_text(number: usize, variant: &Variant, result: &SolveResult) -> String {
    let best = result.solutions.first();
    let mv = best.map_or("over".to_owned(), |best| variant.move_name(best.mv));
    let (value, remark) = (result.value.to_string(), best.map(Solution::remark).unwrap_or_default());
    let seconds = result.time.as_secs_f64();
    let mut text = format!("{number:3}  {mv:4} {value:>4} {:14} nodes {seconds:9.3} s{remark}", result.nodes);
    // The first of the moves is the best one, which the line above has already.
    for solution in result.solutions.iter().skip(1) {
        let (mv, value) = (variant.move_name(solution.mv), solution.value.to_string());
        text += &format!("\n     {mv:4} {value:>4}{}", solution.remark());
    }
    text
}

fn as_json(game: &Game, result: &SolveResult, all_moves: bool) -> String {
    let score = |value: SolvedValue| match value {
        SolvedValue::Margin(margin) => json!(margin),
        SolvedValue::Wdl(wdl) => json!(wdl.name()),
    };
    let name = |solution: &Solution| game.variant().move_name(solution.mv);
    let with_partial_result = |mut object: Value, solution: Option<&Solution>| {
        if let (Value::Object(keys), Value::Object(more)) =
            (&mut object, json!(solution.map(|solution| PartialResult::of(solution.range))))
        {
            keys.extend(more);
        }
        object
    };
    let best = result.solutions.first();
    let line = json!({
        "position": game.position(), "move": best.map(name), "score": score(result.value),
        "nodes": result.nodes, "seconds": result.time.as_micros() as f64 / 1e6,
    });
    let mut line = with_partial_result(line, best);
    if all_moves {
        let describe = |solution| {
            with_partial_result(json!({"move": name(solution), "score": score(solution.value)}), Some(solution))
        };
        line["moves"] = result.solutions.iter().map(describe).collect();
    }
    line.to_string()
}
