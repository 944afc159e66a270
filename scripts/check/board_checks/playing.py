"""Playing a game, with and without clocks."""

import re

from playwright.sync_api import expect

from .harness import Trial, check, check_equal

# Black must pass after these.
BEFORE_A_PASS = "d3c3b3b2f5a3a1c1"


def plays_the_engine(trial: Trial) -> None:
    with trial.tab(reduced_motion="no-preference") as tab:
        tab.play("f5")
        tab.says("White played .*Your move")
        tab.expect_board("".join(tab.moves()))
        tab.press("Hint")
        expect(tab[".legal .note.best"]).to_have_count(1)
        tab.press("Take back")
        tab.expect_board("")
        tab.press("Turn the board")
        expect(tab[".place"].first).to_have_attribute("data-place", "h8")
        tab.press("Resign")
        tab.says("White wins: Black resigned")

        tab.start("Othello 4×4", "10", side="1")
        while tab["#after-game"].is_hidden():
            choice = tab["#board .legal, #pass:visible, #after-game:visible"].first
            expect(choice).to_be_visible()
            if tab["#after-game"].is_hidden():
                choice.click()
                tab.page.wait_for_timeout(100)
        tab.says(r"(wins|draw), \d+–\d+: (the board is full|neither side can move)")
        tab.expect_board(" ".join(tab.moves()), "othello4")


def plays_every_game(trial: Trial) -> None:
    with trial.tab(reduced_motion="no-preference") as tab:
        for title, variant, move in [
            ("Othello 6×6", "othello6", "c2"),
            ("Othello 10×10", "othello10", "e4"),
            ("Oware", "oware", "F"),
            ("Oware Abapa", "abapa", "B"),
            ("Kalah", "kalah", "A"),
        ]:
            tab.start(title, "2")
            tab.play(move)
            tab.says("(White|North) played .*Your move")
            tab.expect_board(" ".join(tab.moves()), variant)
        tab.start("Kalah", rule_seeds="6", rule_capture="empty")
        tab.play("A")
        tab.says("South played A and moves again")
        tab.expect_board("A", "kalah:seeds=6,capture=empty")
        tab.start("Oware Abapa", rule_slam="avoid")
        tab.press("Rules")
        expect(tab["#rules"]).to_contain_text("only if you have no other move")


def tells_passes_and_endings(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste(BEFORE_A_PASS)
        tab.says("Black has no move, and must pass")
        tab["#pass"].click()
        tab.says("Black had no move, and passed. White to move")
        for start, move, told in [
            ("1-0-0-0-0-4-1-4-2-1-0-0-18-17-S", "F", "captured 5 seeds from d and c"),
            ("1-0-0-0-0-1-1-0-0-0-0-0-23-22-S", "F", "grand slam, so the seeds in a stay"),
            ("0-0-0-0-0-0-1-0-0-0-0-1-23-23-N", "f", "North played f. South to move"),
            ("1-0-0-0-0-0-0-0-0-0-0-1-23-23-N", "f", "North gets 2 seeds. North wins, 25–23: "),
        ]:
            tab.paste(start)
            tab.play(move)
            tab.says(told)


def runs_clocks(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 8×8", "10", clock="60+0")
        tab.play("f5")
        tab.says("Your move")
        expect(tab[".clock"].first).to_have_text(re.compile("0:5"))
        tab.page.clock.install()
        tab.page.reload()
        tab.says("Your move")
        tab.page.clock.fast_forward(61_000)
        tab.says("White wins: Black ran out of time")
        tab.press("Share")
        tab["#format"].select_option("jsonl")
        expect(tab["#exported"]).to_have_value(re.compile('"winner":"white","reason":"time"'))


def counts_all_of_the_time_once(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.freeze_time()
        tab.start("Othello 8×8", clock="180+2")
        tab.page.clock.fast_forward(9_000)
        tab.play("f5")
        expect(tab[".clock"]).to_have_text(["3:02", "3:00"])
        tab.page.clock.fast_forward(10_000)
        tab.reload()
        expect(tab[".clock"]).to_have_text(["3:02", "2:50"])
        tab.page.clock.fast_forward(10_000)
        tab.step("previous")
        tab.page.clock.fast_forward(500_000)
        tab.step("next")
        tab.page.clock.fast_forward(10_000)
        tab.choose("Openings")
        tab.page.clock.fast_forward(500_000)
        tab.choose("Play")
        tab["#typed"].fill("a1")
        tab["#typed"].press("Enter")
        expect(tab["#notice"]).to_contain_text("flips no disc")
        tab.page.clock.fast_forward(10_000)
        tab.start("Kalah")
        expect(tab[".clock:visible"]).to_have_count(0)
        tab.go_back()
        expect(tab[".clock"]).to_have_text(["3:02", "2:20"])
        tab.play("d6")
        check_equal(tab.record().get("thinking"), {"seconds": [0, 40]}, "the times of the moves")


def drops_a_move_after_the_flag(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.freeze_time()
        tab.start("Othello 8×8", clock="60+0")
        tab.play("f5")
        # The time is up, and the page's timer has not yet seen that.
        tab.page.evaluate("() => { const late = performance.now() + 61_000; performance.now = () => late; }")
        tab['[data-place="d6"]'].click()
        check_equal(tab.record()["moves"], ["f5"], "the moves")
        tab.says("Black wins: White ran out of time")
        expect(tab["#notice"]).to_be_empty()


def withdraws_a_resignation(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 8×8")
        tab.play("f5", "d6")
        tab.press("Resign")
        tab.says("Black resigned")
        tab.reload()
        tab.press("Take back")
        tab.expect_board("f5")
        tab.play("d6")
        check_equal(tab.record()["winner"], None, "the winner after the same move")
        tab.says("Black to move")
        tab.go_back()
        tab.says("Black resigned")


def takes_back_the_increment(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.freeze_time()
        tab.start("Othello 8×8", clock="180+2")
        tab.play("f5", "d6")
        expect(tab[".clock"]).to_have_text(["3:02", "3:02"])
        tab.press("Take back")
        tab.expect_board("f5")
        expect(tab[".clock"]).to_have_text(["3:02", "3:00"])
        check_equal(tab.moves(), ["f5"], "the main line")
        expect(tab[".variation button"]).to_have_accessible_name("2. white d6")
        tab.step("first")
        tab.step("last")
        tab.expect_board("f5")


def keeps_a_given_opening(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.press("New game")
        tab['#setup [name="balanced"]'].check()
        tab.press("Cancel")
        tab.start("Othello 6×6")
        given = tab.moves()
        check(len(given) == 8, "the opening has eight moves")
        expect(tab["#take-back"]).to_be_disabled()
        tab.play(str(tab["#board .legal"].first.get_attribute("data-place")))
        tab.press("Take back")
        tab.expect_board(" ".join(given), "othello6")
        expect(tab["#take-back"]).to_be_disabled()


CHECKS = [
    plays_the_engine,
    plays_every_game,
    tells_passes_and_endings,
    runs_clocks,
    counts_all_of_the_time_once,
    drops_a_move_after_the_flag,
    withdraws_a_resignation,
    takes_back_the_increment,
    keeps_a_given_opening,
]
