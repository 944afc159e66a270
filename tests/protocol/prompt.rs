//! The protocol by hand, through a real terminal.

use crate::common::terminal::{CTRL_C, CTRL_D, Terminal, UP};

const PROMPT: &str = "sowflip> ";
const PROGRESS: &str = "(Ctrl-C stops)";

fn at_the_prompt() -> Terminal {
    let mut terminal = Terminal::start(&[]);
    assert!(terminal.wait_for(PROMPT).contains("Sowflip"));
    terminal
}

#[track_caller]
fn expect_reply(terminal: &mut Terminal, reply: &str) {
    terminal.wait_for(reply);
    terminal.wait_for(PROMPT);
}

#[test]
fn the_prompt_returns_after_each_reply_until_quit_or_ctrl_d() {
    for ending in ["quit\r", CTRL_D] {
        let mut terminal = at_the_prompt();
        terminal.enter("legal");
        expect_reply(&mut terminal, "= d3 c4 f5 e6");
        terminal.press(ending);
        assert_eq!(terminal.exit_code(), Some(0));
    }
}

#[test]
fn the_up_arrow_recalls_a_command() {
    let mut terminal = at_the_prompt();
    for keys in ["perft 3", UP] {
        terminal.enter(keys);
        expect_reply(&mut terminal, "= 56");
    }
}

#[test]
fn tab_completes_commands_and_their_arguments() {
    let mut terminal = at_the_prompt();
    terminal.enter("setv\t aba\t");
    expect_reply(&mut terminal, "= abapa");
    terminal.enter("seto\t lev\t 0");
    expect_reply(&mut terminal, "? level must be");
}

#[test]
fn ctrl_c_at_the_prompt_only_drops_the_line() {
    let mut terminal = at_the_prompt();
    terminal.press("xyzzy");
    terminal.wait_for("y");
    terminal.press(CTRL_C);
    expect_reply(&mut terminal, "\n");
    terminal.enter("name");
    expect_reply(&mut terminal, "= Sowflip");
}

#[test]
fn a_long_search_shows_progress_and_ctrl_c_stops_only_the_search() {
    let mut terminal = at_the_prompt();
    for (search, reply) in [("solve", "? stopped"), ("analyze 1 infinite", " pv ")] {
        terminal.enter(search);
        terminal.wait_for(PROGRESS);
        terminal.press(CTRL_C);
        expect_reply(&mut terminal, reply);
    }
    terminal.enter("name");
    expect_reply(&mut terminal, "= Sowflip");
}

#[test]
fn stop_can_be_typed_during_a_search() {
    let mut terminal = at_the_prompt();
    terminal.enter("analyze 1 infinite");
    terminal.wait_for(PROGRESS);
    terminal.enter("stop");
    expect_reply(&mut terminal, " pv ");
    terminal.enter("name");
    expect_reply(&mut terminal, "= Sowflip");
}

#[test]
fn a_redirected_stdout_gets_only_the_replies() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut terminal = Terminal::with_stdout(&[], file.reopen().unwrap());
    terminal.wait_for(PROMPT);
    terminal.enter("solve");
    terminal.wait_for(PROGRESS);
    terminal.press(CTRL_C);
    terminal.wait_for(PROMPT);
    terminal.press(CTRL_D);
    assert_eq!(terminal.exit_code(), Some(0));
    assert_eq!(std::fs::read_to_string(file.path()).unwrap(), "? stopped\n\n");
}
