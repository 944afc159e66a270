//! The native parser. What all three parsers share is tested in `protocol/tests.rs`.

use std::time::Duration;

use super::command::Command;
use super::parser::{COMMANDS, parse, split_id};
use crate::engine::TimeControl;
use crate::support::random::Random;

#[test]
fn any_number_of_up_to_40_digits_is_an_id() {
    let mut random = Random::new(1, 0);
    for length in 1..=45 {
        let id: String = (0..length).map(|_| random.below(10).to_string()).collect();
        let line = format!(" {id}\tundo");
        assert_eq!(split_id(&line), if length <= 40 { (&*id, "\tundo") } else { ("", &*line) });
    }
    assert_eq!(split_id("1a undo"), ("", "1a undo"));
}

#[test]
fn a_command_needs_arguments_exactly_if_its_usage_says_so() {
    for spec in COMMANDS {
        let arguments = spec.usage[spec.name().len()..].trim();
        let needs_arguments = !(arguments.is_empty() || arguments.starts_with('[') && arguments.ends_with(']'));
        match parse(spec.name()).unwrap() {
            Ok(_) => assert!(!needs_arguments, "{}", spec.usage),
            Err(error) => assert!(needs_arguments && error.to_string().ends_with(spec.usage), "{error}"),
        }
    }
}

#[test]
fn time_settings_tell_the_kinds_of_clock_apart() {
    let [zero, five, sixty] = [0, 5, 60].map(Duration::from_secs);
    for (line, control) in [
        ("time_settings 60 0 0", TimeControl::sudden_death(sixty)),
        ("time_settings 60 0 9", TimeControl::sudden_death(sixty)),
        ("time_settings 60 5 0", TimeControl::Game { main: sixty, increment: five }),
        ("time_settings 0 5 0", TimeControl::PerMove(five)),
        ("time_settings 0 5 1", TimeControl::Canadian { main: zero, period: five, moves: 1 }),
        ("time_settings 60 5 9", TimeControl::Canadian { main: sixty, period: five, moves: 9 }),
        ("clock 0.25", TimeControl::sudden_death(Duration::from_millis(250))),
        ("clock -1 5", TimeControl::Game { main: zero, increment: five }),
    ] {
        assert_eq!(parse(line).unwrap().unwrap(), Command::Clock(control), "{line}");
    }
}
