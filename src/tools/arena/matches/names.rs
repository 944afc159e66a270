//! What to call the engines that were given no names.
//!
//! A default name is the program's, then what sets the engine apart: `sowflip:level-3`. Earlier
//! releases only numbered them, as in `sowflip3`, and their folders keep those names.

use crate::support::text::printable;
use crate::tools::arena::engines::entrant::{Dialect, Entrant};

/// Names the engines that have none. Those that a folder has `stored` keep the names they have there.
pub fn fill_in(engines: &mut [Entrant], stored: &[Entrant]) {
    let unnamed: Vec<usize> = (0..engines.len()).filter(|&index| engines[index].name.is_empty()).collect();
    let peers: Vec<Entrant> = unnamed.iter().map(|&index| engines[index].clone()).collect();
    let is_free = |engines: &[Entrant], old: &Entrant| has_default_name(old) && !is_taken(engines, &old.name);
    for &index in &unnamed {
        let is_same = |old: &Entrant| Entrant { name: String::new(), ..old.clone() } == engines[index];
        if let Some(old) = stored.iter().find(|old| is_free(engines, old) && is_same(old)) {
            engines[index].name = old.name.clone();
        }
    }
    for &index in &unnamed {
        if !engines[index].name.is_empty() {
            continue;
        }
        engines[index].name = match stored.get(index) {
            // Its keys have changed, and the refusal should tell of those, not of its name.
            Some(old) if is_free(engines, old) => old.name.clone(),
            _ => free_name(engines, index, &differences(&engines[index], &peers)),
        };
    }
}

/// The engines as a release that only numbered them would have named them.
pub fn numbered(engines: &[Entrant]) -> Vec<Entrant> {
    let mut engines = engines.to_vec();
    for index in 0..engines.len() {
        if has_default_name(&engines[index]) && (engines[index].name.contains(':') || is_bare(&engines[index])) {
            engines[index].name = free_name(&engines[..=index], index, "");
        }
    }
    engines
}

fn is_bare(engine: &Entrant) -> bool {
    engine.name == engine.program_name()
}

fn has_default_name(engine: &Entrant) -> bool {
    let rest = engine.name.strip_prefix(&engine.program_name());
    let rest = rest.map(|rest| rest.trim_start_matches(|letter: char| letter.is_ascii_digit()));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
}

fn is_taken(engines: &[Entrant], name: &str) -> bool {
    engines.iter().any(|engine| engine.name == name)
}

/// Engines that nothing else tells apart are numbered by their place in the command.
fn free_name(engines: &[Entrant], index: usize, suffix: &str) -> String {
    let program = engines[index].program_name();
    let mut name = format!("{program}{suffix}");
    let mut number = index;
    while engines.iter().enumerate().any(|(other, engine)| other != index && engine.name == name) {
        number += 1;
        name = format!("{program}{number}{suffix}");
    }
    name
}

/// The settings of `engine` that some peer of the same program's name lacks, after a colon.
fn differences(engine: &Entrant, peers: &[Entrant]) -> String {
    let namesakes = peers.iter().filter(|other| other.program_name() == engine.program_name());
    let namesakes: Vec<Vec<String>> = namesakes.map(settings).collect();
    let mut own = settings(engine);
    own.retain(|setting| namesakes.iter().any(|other| !other.contains(setting)));
    // `--anchor` would take what follows an equals sign for a rating.
    if own.is_empty() { String::new() } else { printable(&format!(":{}", own.join(","))).replace(['=', ' '], "-") }
}

fn settings(engine: &Entrant) -> Vec<String> {
    let Entrant { name: _, cmd, arg, dir, proto, option, depth, nodes, movetime, tc, timemargin, timeout, init } =
        engine;
    let mut settings: Vec<String> = cmd.iter().chain(arg).chain(init).cloned().collect();
    settings.extend(dir.iter().map(|dir| dir.display().to_string()));
    settings.extend((*proto != Dialect::Native).then(|| proto.name().to_owned()));
    settings.extend(option.iter().map(|(name, value)| format!("{name}-{value}")));
    for (key, value) in [("depth", depth), ("nodes", nodes), ("movetime", movetime), ("timemargin", timemargin)] {
        settings.extend(value.map(|value| format!("{key}-{value}")));
    }
    settings.extend(tc.map(|[main, increment]| format!("tc-{main}+{increment}")));
    settings.extend(timeout.map(|seconds| format!("timeout-{seconds}")));
    settings
}
