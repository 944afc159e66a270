//! The shape of the source, as `docs/architecture.md` gives it.

use std::path::{Path, PathBuf};

/// Each may import only those after it.
const LAYERS: [&str; 12] =
    ["app", "api", "train", "protocol", "study", "record", "engine", "games", "network", "search", "game", "support"];

const MACHINE: [&str; 8] = ["fs::", "env::", "process::", "net::", "stdin(", "stdout(", "stderr(", "println!"];

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// The lines of a layer that have one of `words`, outside tests and comments.
fn mentions(layer: &str, words: &[String]) -> Vec<String> {
    let is_test =
        |file: &PathBuf| file.strip_prefix(source()).unwrap().iter().any(|part| part == "tests" || part == "tests.rs");
    let mut found = Vec::new();
    for file in files(&source().join(layer)).into_iter().filter(|file| !is_test(file)) {
        let text = std::fs::read_to_string(&file).unwrap();
        let code = text
            .lines()
            .take_while(|line| !["mod tests {", "#[test]"].contains(line))
            .filter(|line| !line.trim().starts_with("//"));
        let lines = code.filter(|line| words.iter().any(|word| line.contains(word)));
        found.extend(lines.map(|line| format!("{}: {line}", file.display())));
    }
    found
}

#[test]
fn nothing_stands_beside_the_layers_and_imports_point_down() {
    let mut names: Vec<_> = source().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.retain(|name| !LAYERS.iter().chain(&["lib.rs", "main.rs"]).any(|known| name == known));
    assert!(names.is_empty(), "{names:?}");

    let imports = |layers: &[&str]| layers.iter().map(|layer| format!("crate::{layer}::")).collect::<Vec<_>>();
    for (height, layer) in LAYERS.into_iter().enumerate() {
        assert_eq!(mentions(layer, &imports(&LAYERS[..height])), [""; 0]);
    }
    assert!(!mentions("engine", &imports(&["search"])).is_empty(), "imports are not seen");
}

#[test]
fn only_the_program_and_training_touch_the_machine() {
    for layer in LAYERS {
        let found = mentions(layer, &MACHINE.map(str::to_owned));
        assert_eq!(found.is_empty(), !["app", "train"].contains(&layer), "{layer}: {found:#?}");
    }
}
