//! The shape of the source, as `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each may import only those after it.
const LAYERS: [&str; 12] =
    ["tools", "api", "protocol", "study", "record", "engine", "games", "solve", "search", "eval", "rules", "support"];

const MACHINE: [&str; 8] = ["fs::", "env::", "process::", "net::", "stdin(", "stdout(", "stderr(", "println!"];

/// A module or an item, such as `["search", "value", "UNIT"]`.
type Name = Vec<String>;

/// Each module's code, without its comments and tests.
fn modules() -> BTreeMap<Name, String> {
    fn collect(folder: &Path, parent: &[String], modules: &mut BTreeMap<Name, String>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name = [parent, &[stem.to_owned()]].concat();
            if stem == "tests" || parent.is_empty() && stem == "main" {
                continue;
            } else if path.is_dir() {
                collect(&path, &name, modules);
            } else if path.extension().unwrap() == "rs" {
                let text = std::fs::read_to_string(&path).unwrap();
                let lines = text.lines().take_while(|line| !["mod tests {", "#[test]"].contains(line));
                let code = lines.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n");
                modules.insert(if ["mod", "lib"].contains(&stem) { parent.to_vec() } else { name }, code);
            }
        }
    }
    let mut modules = BTreeMap::new();
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    modules
}

/// Reads the path at the start of `text`, which goes on from `prefix` and may branch as in `a::{b, c::d}`.
/// Gives the text after it.
fn read_path<'a>(text: &'a str, prefix: &[String], paths: &mut Vec<Name>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = read_path(rest, prefix, paths).trim_start_matches(|c| c != ',' && c != '}');
            let Some(next) = rest.strip_prefix(',') else { return &rest[1..] };
            rest = next;
        }
    }
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    let path = match word {
        "crate" => Vec::new(),
        "super" => prefix[..prefix.len().saturating_sub(1)].to_vec(),
        "self" | "" => prefix.to_vec(),
        _ => [prefix, &[word.to_owned()]].concat(),
    };
    if let Some(rest) = rest.strip_prefix("::") {
        return read_path(rest, &path, paths);
    }
    paths.extend((!word.is_empty() || rest.starts_with('*')).then_some(path));
    rest
}

/// What a module's code names from outside itself, and what it re-exports.
fn imports(module: &[String], code: &str) -> Vec<Name> {
    let mut paths = Vec::new();
    let outside = code.match_indices("crate::").chain(code.match_indices("super::")).map(|(index, _)| index);
    let exported = code.match_indices("pub use ").map(|(index, words)| index + words.len());
    for index in outside.chain(exported).filter(|&index| !code[..index].ends_with("::")) {
        read_path(&code[index..], module, &mut paths);
    }
    paths
}

/// For each module, its siblings that it imports. An import by a submodule counts for its parents too.
fn sibling_imports() -> BTreeMap<Name, BTreeSet<Name>> {
    let imports: BTreeMap<_, _> = modules().iter().map(|(name, code)| (name.clone(), imports(name, code))).collect();
    let home = |path: &Name| (0..=path.len()).rev().find_map(|end| imports.get_key_value(&path[..end])).unwrap();
    let mut graph = BTreeMap::<Name, BTreeSet<Name>>::new();
    for (module, paths) in &imports {
        for path in paths {
            // An item that a parent only re-exports belongs to the module that defines it.
            let (named, its_imports) = home(path);
            let original = its_imports.iter().find(|import| import.last() == path.get(named.len()));
            let target = original.map_or(named, |original| home(original).0);
            if let Some(fork) = module.iter().zip(target).position(|(one, other)| one != other) {
                graph.entry(module[..=fork].to_vec()).or_default().insert(target[..=fork].to_vec());
            }
        }
    }
    graph
}

#[test]
fn imports_are_seen_however_they_are_written() {
    let code = "use crate::{tools::{self, os as o},\n rules::*,};\nuse super::super::api::Game; f(crate::eval::UNIT)";
    let found = imports(&["search".to_owned(), "value".to_owned()], code);
    let names: Vec<_> = found.iter().map(|path| path.join("::")).collect();
    assert_eq!(names, ["tools", "tools::os", "rules", "eval::UNIT", "api::Game"]);
}

#[test]
fn nothing_stands_beside_the_layers_and_imports_point_down() {
    let tops: BTreeSet<_> = modules().into_keys().filter_map(|name| name.into_iter().next()).collect();
    assert_eq!(tops, LAYERS.map(str::to_owned).into());

    let graph = sibling_imports();
    assert!(graph[&vec!["engine".to_owned()]].contains(&vec!["search".to_owned()]), "imports are not seen");
    for (height, layer) in LAYERS.into_iter().enumerate() {
        for imported in graph.get(&vec![layer.to_owned()]).into_iter().flatten() {
            assert!(LAYERS[height..].contains(&imported[0].as_str()), "{layer} imports {}", imported[0]);
        }
    }
}

#[test]
fn no_modules_import_each_other() {
    let mut graph = sibling_imports();
    // A module is on no cycle if it imports none that is left, or if none of those imports it.
    loop {
        let before = graph.clone();
        let is_imported = |module: &Name| before.values().any(|imported| imported.contains(module));
        graph.retain(|module, imported| is_imported(module) && imported.iter().any(|other| before.contains_key(other)));
        if graph.len() == before.len() {
            break;
        }
    }
    assert_eq!(graph.keys().map(|module| module.join("::")).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn only_the_tools_touch_the_machine() {
    let touches = |code: &str| MACHINE.iter().any(|word| code.contains(word));
    let modules = modules().into_iter().filter(|(_, code)| touches(code)).map(|(name, _)| name.join("::"));
    let (tools, others): (Vec<_>, Vec<_>) = modules.partition(|name| name.starts_with("tools"));
    assert!(!tools.is_empty() && others.is_empty(), "{others:?}");
}
