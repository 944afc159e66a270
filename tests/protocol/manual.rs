//! `protocol.md` says what the binary does.

use crate::common::assert_matches;
use crate::common::session::Session;

const MANUAL: &str = include_str!("../../protocol.md");

/// The manual leaves out empty lines, and the space that ends an empty answer.
fn next_line(engine: &mut Session) -> String {
    std::iter::repeat_with(|| engine.line().trim_end().to_owned()).find(|line| !line.is_empty()).unwrap()
}

#[test]
fn the_example_exchanges_are_true() {
    let examples: Vec<&str> = MANUAL.split("```").filter_map(|block| block.strip_prefix("exchange")).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        println!("{example}");
        let (mut engine, mut skips) = (Session::start(&[]), false);
        for line in example.lines().filter(|line| !line.is_empty()) {
            match line.strip_prefix("> ") {
                Some(command) => engine.send(command),
                None if line == "…" => skips = true,
                None if std::mem::take(&mut skips) => drop(engine.lines_until(line)),
                None => assert_matches(line, &next_line(&mut engine)),
            }
        }
        assert_eq!(engine.finish().stdout.trim(), "");
    }
}

#[test]
fn every_command_and_option_is_in_a_table() {
    let first_cells: String = MANUAL.lines().filter_map(|line| line.strip_prefix("| ")?.split('|').next()).collect();
    let mut engine = Session::start(&[]);
    for line in engine.ok("list_commands").lines().chain(engine.ok("options").lines()) {
        let name = line.split(' ').next().unwrap();
        assert!(first_cells.contains(&format!("`{name}`")) || first_cells.contains(&format!("`{name} ")), "{name}");
    }
}

#[test]
fn every_uci_option_is_named() {
    let mut engine = Session::start(&[]);
    engine.send("uci");
    for line in engine.lines_until("uciok").iter().filter(|line| line.starts_with("option")) {
        assert!(MANUAL.contains(&format!("`{}`", line.split(' ').nth(2).unwrap())), "{line}");
    }
}
