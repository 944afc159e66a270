//! The engine's output in UCI. It never has an empty line, because Aualé takes that for the engine's exit.

use crate::engine::{Engine, MAX_RATING, OptionKind, OptionSpec, Variant, every_variant};
use crate::rules::Move;
use crate::search::{PvLine, SearchControl};

/// The options that UCI lists: the name that its GUIs know, and ours.
pub const OPTION_NAMES: [(&str, &str); 10] = [
    ("Hash", "hash"),
    ("Threads", "threads"),
    ("Level", "level"),
    ("OwnBook", "book"),
    ("Ponder", "ponder"),
    ("MoveOverhead", "overhead"),
    ("Seed", "seed"),
    ("Selective", "selective"),
    ("Tablebase", "tablebase"),
    ("BookFile", "bookfile"),
];

pub const MAX_MULTI_PV: usize = 64;
pub const DEFAULT_ELO: u64 = 1_000;

pub fn greeting(engine: &Engine) -> String {
    let name = format!("id name {} {}", engine.name(), env!("CARGO_PKG_VERSION"));
    let mut lines = vec![name, "id author the Sowflip developers".to_owned()];
    for (name, own_name) in OPTION_NAMES {
        let Ok(spec) = OptionSpec::named(own_name) else { continue };
        let value = spec.value(engine.options());
        lines.push(match spec.kind {
            OptionKind::Number { min, max, .. } => {
                format!("option name {name} type spin default {value} min {min} max {max}")
            }
            OptionKind::Switch(_) => format!("option name {name} type check default {}", value == "on"),
            OptionKind::Seed | OptionKind::File { .. } => format!("option name {name} type string default {value}"),
        });
    }
    let variants: String = every_variant().map(|variant| format!(" var {}", variant.name)).collect();
    lines.push(format!("option name MultiPV type spin default 1 min 1 max {MAX_MULTI_PV}"));
    lines.push("option name UCI_LimitStrength type check default false".to_owned());
    lines.push(format!("option name UCI_Elo type spin default {DEFAULT_ELO} min 0 max {MAX_RATING}"));
    lines.push(format!("option name UCI_Variant type combo default {}{variants}", engine.variant().name));
    lines.push("uciok".to_owned());
    lines.join("\n")
}

/// Moves of one letter are run together, which is all that Oware's programs can read.
pub fn move_list(variant: &Variant, moves: impl IntoIterator<Item = Move>) -> String {
    let names = variant.move_names(moves);
    names.join(if names.iter().all(|name| name.len() == 1) { "" } else { " " })
}

/// `rank` counts from 1, and is given when several lines are shown.
pub fn info(variant: &Variant, line: &PvLine, rank: Option<usize>, control: &SearchControl) -> String {
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    // A decided game gets no `mate` score, because Aualé would show that as an even position.
    let score = format!("cp {}", line.margin());
    let (nodes, time) = (control.nodes(), control.elapsed());
    let speed = u128::from(nodes) * 1_000_000 / time.as_micros().max(1);
    let moves = move_list(variant, line.moves.iter().copied());
    format!(
        "info depth {}{rank} score {score} nodes {nodes} nps {speed} time {} pv {moves}",
        line.depth,
        time.as_millis()
    )
}

pub fn best_move(variant: &Variant, line: Option<&PvLine>) -> String {
    match line.map(|line| &line.moves[..]) {
        Some(&[best, reply, ..]) => format!("bestmove {} ponder {}", variant.move_name(best), variant.move_name(reply)),
        Some(&[best]) => format!("bestmove {}", variant.move_name(best)),
        _ => "bestmove 0000".to_owned(),
    }
}
