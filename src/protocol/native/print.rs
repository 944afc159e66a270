//! The native protocol's longer answers, in text.

use anyhow::{Context, Result};

use super::parser::{COMMANDS, CommandSpec};
use crate::engine::people::Prediction;
use crate::engine::{Clock, Game, OPTIONS, Options, Solution, Variant};
use crate::rules::{Ending, Side};
use crate::search::PvLine;

/// The score, and who is to move or how the game ended.
pub fn status(game: &Game) -> String {
    let (variant, [first, second]) = (game.variant(), game.score());
    let score = format!("{} {first}, {} {second}", variant.sides[0], variant.sides[1]);
    let Some(outcome) = game.outcome() else {
        return format!("{score}; {} to move", variant.side_name(game.mover()));
    };
    let result = outcome.winner.map_or("a draw".to_owned(), |side| format!("{} wins", variant.side_name(side)));
    let why = match outcome.ending {
        Ending::NoMoves => "no legal move is left".to_owned(),
        Ending::Majority => format!("more than half of the {}s are taken", variant.score_unit),
        Ending::Repetition => "the position has repeated".to_owned(),
    };
    format!("{score}; game over: {result} ({why})")
}

pub fn board(game: &Game) -> String {
    let picture = format!("{}: {}\n{}", game.variant().name, status(game), game.diagram());
    if game.is_over() { picture } else { format!("{picture}\nlegal: {}", legal(game)) }
}

pub fn legal(game: &Game) -> String {
    game.variant().move_names(game.legal()).join(" ")
}

pub fn clocks(variant: &Variant, clocks: [Option<Clock>; 2]) -> String {
    if clocks == [None; 2] {
        return "off".to_owned();
    }
    one_per_line(&Side::BOTH, |&side| match clocks[side.index()] {
        Some(clock) => format!("{} {:.3} {}", variant.side_name(side), clock.left().as_secs_f64(), clock.moves_due()),
        None => format!("{} off", variant.side_name(side)),
    })
}

pub fn final_score(game: &Game) -> Result<String> {
    let outcome = game.outcome().context("cannot score")?;
    Ok(match outcome.winner {
        Some(Side::First) => format!("B+{}", outcome.margin),
        Some(Side::Second) => format!("W+{}", outcome.margin),
        None => "0".to_owned(),
    })
}

pub fn analysis(variant: &Variant, line: &PvLine, nodes: u64) -> String {
    let moves = variant.move_names(line.moves.iter().copied());
    let depth = if line.is_exact { "exact".to_owned() } else { line.depth.to_string() };
    format!("{} score {:+.2} depth {depth} nodes {nodes} pv {}", moves[0], line.score(), moves.join(" "))
}

pub fn book(variant: &Variant, moves: &[(PvLine, bool)]) -> String {
    one_per_line(moves, |(line, _)| {
        let moves = variant.move_names(line.moves.iter().copied());
        format!("{} score {:+.2} pv {}", moves[0], line.score(), moves.join(" "))
    })
}

pub fn solution(variant: &Variant, solution: &Solution, nodes: u64) -> String {
    format!("{} {} nodes {nodes}{}", variant.move_name(solution.mv), solution.value, solution.remark())
}

/// A variant's rules, and then each value of each of its options.
pub fn variant(variant: &Variant) -> String {
    let mut text = format!("{}\n{}", variant.name, variant.rules_summary());
    for rule in variant.house_rules {
        for (index, (value, meaning)) in rule.values.iter().enumerate() {
            text += &format!("\n{}={value}{}: {meaning}", rule.name, if index == 0 { " (default)" } else { "" });
        }
    }
    text
}

pub fn prediction(variant: &Variant, Prediction { moves, win_chance }: &Prediction) -> String {
    let moves = one_per_line(moves, |&(mv, probability)| format!("{} {probability:.3}", variant.move_name(mv)));
    format!("{moves}\nwin_chance {win_chance:.3}")
}

pub fn options(options: &Options) -> String {
    one_per_line(OPTIONS, |spec| format!("{} {} ({}): {}", spec.name, spec.value(options), spec.range(), spec.meaning))
}

pub fn help(command: Option<&str>) -> Result<String> {
    Ok(match command {
        Some(name) => CommandSpec::named(name).map(|spec| format!("{}: {}", spec.usage, spec.help))?,
        None => format!("commands:\n{}", one_per_line(COMMANDS, |spec| format!("{:31} {}", spec.usage, spec.help))),
    })
}

pub fn one_per_line<T>(items: &[T], print: impl Fn(&T) -> String) -> String {
    items.iter().map(print).collect::<Vec<_>>().join("\n")
}
