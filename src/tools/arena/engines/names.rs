//! Default names for engines that the user has not named.
//!
//! A default name is the program's name followed by the settings that set the engine apart, as in `sowflip:level-3`.

use crate::support::text::printable;
use crate::tools::arena::engines::config::{Dialect, EngineConfig};

/// Names the engines that have no name. An engine that is already `stored` in the match's folder keeps its name.
pub fn assign_defaults(engines: &mut [EngineConfig], stored: &[EngineConfig]) {
    let unnamed: Vec<usize> = (0..engines.len()).filter(|&index| engines[index].name.is_empty()).collect();
    let peers: Vec<EngineConfig> = unnamed.iter().map(|&index| engines[index].clone()).collect();
    let can_reuse_name =
        |engines: &[EngineConfig], old: &EngineConfig| has_default_name(old) && !is_taken(engines, &old.name);
    for &index in &unnamed {
        let has_same_settings =
            |old: &EngineConfig| EngineConfig { name: String::new(), ..old.clone() } == engines[index];
        if let Some(old) = stored.iter().find(|old| can_reuse_name(engines, old) && has_same_settings(old)) {
            engines[index].name = old.name.clone();
        }
    }
    for &index in &unnamed {
        if !engines[index].name.is_empty() {
            continue;
        }
        engines[index].name = match stored.get(index) {
            // A setting has changed, so resuming will fail. With the old name, the error can name that setting.
            Some(old) if can_reuse_name(engines, old) => old.name.clone(),
            _ => unused_name(engines, index, &distinguishing_suffix(&engines[index], &peers)),
        };
    }
}

/// The engines with numbers in place of the settings in their default names, as in `sowflip3`.
///
/// A setting can be a path, which differs between machines. Numbered names are the same everywhere.
pub fn numbered(engines: &[EngineConfig]) -> Vec<EngineConfig> {
    let mut engines = engines.to_vec();
    for index in 0..engines.len() {
        let engine = &engines[index];
        if has_default_name(engine) && (engine.name.contains(':') || engine.name == engine.program_name()) {
            engines[index].name = unused_name(&engines[..=index], index, "");
        }
    }
    engines
}

/// Whether the name has the form `PROGRAM[NUMBER][:SETTINGS]`.
fn has_default_name(engine: &EngineConfig) -> bool {
    let Some(rest) = engine.name.strip_prefix(&engine.program_name()) else { return false };
    let suffix = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    suffix.is_empty() || suffix.starts_with(':')
}

fn is_taken(engines: &[EngineConfig], name: &str) -> bool {
    engines.iter().any(|engine| engine.name == name)
}

/// A name that no other engine has. If the suffix is not enough, the engine's position in the command is added.
fn unused_name(engines: &[EngineConfig], index: usize, suffix: &str) -> String {
    let program = engines[index].program_name();
    let mut name = format!("{program}{suffix}");
    let mut number = index;
    while engines.iter().enumerate().any(|(other, engine)| other != index && engine.name == name) {
        number += 1;
        name = format!("{program}{number}{suffix}");
    }
    name
}

/// A colon and the settings of `engine` that some peer with the same program name lacks. Empty if there are none.
fn distinguishing_suffix(engine: &EngineConfig, peers: &[EngineConfig]) -> String {
    let same_program = peers.iter().filter(|peer| peer.program_name() == engine.program_name());
    let peer_settings: Vec<Vec<String>> = same_program.map(settings).collect();
    let mut distinct = settings(engine);
    distinct.retain(|setting| peer_settings.iter().any(|peer| !peer.contains(setting)));
    if distinct.is_empty() {
        return String::new();
    }
    // `--anchor` would read what follows an equals sign as a rating.
    printable(&format!(":{}", distinct.join(","))).replace(['=', ' '], "-")
}

fn settings(engine: &EngineConfig) -> Vec<String> {
    let EngineConfig { name: _, cmd, arg, dir, proto, option, depth, nodes, movetime, tc, timemargin, timeout, init } =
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
