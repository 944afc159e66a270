//! `sowflip play` in a real terminal.

use crate::common::terminal::{CTRL_D, Terminal};
use crate::scratch::{Scratch, assert_has};
use crate::{BEFORE_A_PASS, SHORT_GAME};

const COLOUR: &str = "\x1b[38;5;";

/// A game without colour, and what it shows up to the first prompt.
fn start(arguments: &str) -> (Terminal, String) {
    let arguments: Vec<&str> = ["play"].into_iter().chain(arguments.split_whitespace()).collect();
    let mut terminal = Terminal::start_with(&arguments, |command| command.env("NO_COLOR", "1"));
    let shown = terminal.wait_for("> ");
    (terminal, shown)
}

/// What is shown after `line`, up to the next prompt.
#[track_caller]
fn answer(terminal: &mut Terminal, line: &str) -> String {
    terminal.enter(line);
    terminal.wait_for("\n");
    terminal.wait_for("> ").replace('\r', "")
}

#[test]
fn the_board_is_coloured_unless_that_is_unwanted() {
    let mut terminal = Terminal::start_with(&["play"], |command| command.env_remove("CLICOLOR"));
    assert!(terminal.wait_for("black> ").contains(COLOUR));
    assert!(!start("").1.contains(COLOUR));
    assert!(!Scratch::new().ok("play").stdout.contains('\x1b'));
}

#[test]
fn the_legal_moves_and_the_last_move_are_marked() {
    let (mut terminal, shown) = start("--two-players");
    assert_has(&shown, "3 . . . * . . . .…4 . . * O X . . .…black> ");
    let shown = answer(&mut terminal, "D3");
    assert_has(&shown, "Black plays d3: flipped d4…3 . . * (X) * . . .…Black 4, white 1; white to move…white> ");
    assert_has(&answer(&mut terminal, "c3"), "White plays c3");
}

#[test]
fn oware_says_what_was_sown_and_captured_and_takes_either_case() {
    let (mut terminal, _) = start("oware --two-players");
    assert_has(&answer(&mut terminal, "a"), "South plays A: sown B C D E.");
    assert_has(&answer(&mut terminal, "C"), "North plays c: sown d e f A.");
    assert_has(&answer(&mut terminal, "2"), "South plays B");
    answer(&mut terminal, "new");
    let shown = ["E", "c", "B", "f"].map(|pit| answer(&mut terminal, pit));
    assert_has(&shown[3], "plays f: sown A B C D E; captured E (+2 seeds).");
}

#[test]
fn a_side_and_a_level_can_be_chosen() {
    let (mut terminal, shown) = start("--side white --level 1");
    assert_has(&shown, "You are white, against level 1 of 10…Black plays…white> ");
    assert_has(&answer(&mut terminal, "easier"), "rating 600 (beginner)");
    assert_has(&answer(&mut terminal, "harder"), "level 1 of 10");
    assert_has(&answer(&mut terminal, "harder"), "level 2 of 10");
    assert_has(&answer(&mut terminal, "rating 200"), "rating 200 (for a first game)");
    assert_has(&answer(&mut terminal, "undo"), "no move of yours to take back");
    assert_has(&start("oware --side north").1, "You are north…South plays…north> ");
    for (arguments, message) in [("--side red", "not a side"), ("--level 11", "1 to 10"), ("chess", "unknown variant")]
    {
        Scratch::new().fails(&format!("play {arguments}"), 2, message);
    }
}

#[test]
fn a_hint_can_be_played_and_undo_takes_back_the_reply_too() {
    let (mut terminal, _) = start("--set depth=2");
    let hint = answer(&mut terminal, "hint");
    let mv = &hint.split("Hint: ").nth(1).unwrap()[..2];
    assert_has(&answer(&mut terminal, mv), &format!("Black plays {mv}…White plays…black> "));
    assert_has(&answer(&mut terminal, "UNDO"), "Black 2, white 2; black to move");
    answer(&mut terminal, mv);
    assert_has(&answer(&mut terminal, "new"), "Black 2, white 2; black to move");
}

#[test]
fn help_rules_and_typing_errors_change_nothing() {
    let (mut terminal, _) = start("--two-players");
    for (line, said) in [
        ("help", "d3 c4 f5 e6…hint…undo…rules…quit"),
        ("rules", "more discs wins"),
        ("a1", "Illegal move 'a1': it flips no disc"),
        ("x", "Illegal move 'x'"),
        ("pass", "may not pass"),
        ("udno", "Did you mean 'undo'?"),
        ("board", "Black 2, white 2; black to move"),
    ] {
        assert_has(&answer(&mut terminal, line), said);
    }
    assert!(!answer(&mut terminal, "help").contains("level"));
    terminal.press(CTRL_D);
    assert_eq!(terminal.exit_code(), Some(0));
}

#[test]
fn a_forced_pass_is_announced_and_undone_with_its_move() {
    let (mut terminal, _) = start("--two-players");
    let shown: Vec<String> = (0..8).map(|ply| answer(&mut terminal, &BEFORE_A_PASS[2 * ply..][..2])).collect();
    assert_has(&shown[7], "White plays c1…Black has no move and passes.…white> ");
    answer(&mut terminal, "undo");
    assert_eq!(answer(&mut terminal, "c1"), shown[7]);
    terminal.enter("quit");
    assert_eq!(terminal.exit_code(), Some(0));
}

#[test]
fn the_end_says_who_won_and_why() {
    let (mut terminal, _) = start("4x4 --two-players");
    SHORT_GAME[..9].iter().for_each(|mv| drop(answer(&mut terminal, mv)));
    terminal.enter(SHORT_GAME[9]);
    terminal.wait_for("Black 3, white 11; game over: white wins (no legal move is left)");
    terminal.wait_for("game over> ");
    assert_has(&answer(&mut terminal, "goto 1"), "white to move…white> ");
    terminal.enter("quit");
    assert_eq!(terminal.exit_code(), Some(0));
}
