"""Playing a game, with and without clocks."""

import re

from playwright.sync_api import expect

from .controls import resign
from .harness import Environment, check, check_equal

# Black must pass after these.
BEFORE_A_PASS = "d3c3b3b2f5a3a1c1"


def plays_the_engine(env: Environment) -> None:
    with env.open_board(reduced_motion="no-preference") as board:
        board.play("f5")
        board.expect_status("White played .*Your move")
        board.expect_position("".join(board.moves()))
        board.click_button("Hint")
        expect(board[".legal .note.best"]).to_have_count(1)
        board.click_button("Take back")
        board.expect_position("")
        board.click_button("Turn the board")
        expect(board[".place"].first).to_have_attribute("data-place", "h8")
        resign(board, "Black")
        board.expect_status("White wins: Black resigned")

        board.new_game("Othello 4×4", "10", side="1")
        while board["#after-game"].is_hidden():
            choice = board["#board .legal, #pass:visible, #after-game:visible"].first
            expect(choice).to_be_visible()
            if board["#after-game"].is_hidden():
                choice.click()
                board.page.wait_for_timeout(100)
        board.expect_status(r"(wins|draw), \d+–\d+: (the board is full|neither side can move)")
        board.expect_position(" ".join(board.moves()), "othello4")


def plays_every_game(env: Environment) -> None:
    with env.open_board(reduced_motion="no-preference") as board:
        for title, variant, move in [
            ("Othello 6×6", "othello6", "c2"),
            ("Othello 10×10", "othello10", "e4"),
            ("Oware", "oware", "F"),
            ("Oware Abapa", "abapa", "B"),
            ("Kalah", "kalah", "A"),
        ]:
            board.new_game(title, "2")
            board.play(move)
            board.expect_status("(White|North) played .*Your move")
            board.expect_position(" ".join(board.moves()), variant)
        board.new_game("Kalah", rule_seeds="6", rule_capture="empty")
        board.play("A")
        board.expect_status("South played A and moves again")
        board.expect_position("A", "kalah:seeds=6,capture=empty")
        board.new_game("Oware Abapa", rule_slam="avoid")
        board.click_button("Rules")
        expect(board["#rules"]).to_contain_text("only if you have no other move")


def describes_passes_and_endings(env: Environment) -> None:
    with env.open_board() as board:
        board.paste(BEFORE_A_PASS)
        board.expect_status("Black has no move, and must pass")
        board["#pass"].click()
        board.expect_status("Black had no move, and passed. White to move")
        for start, move, status in [
            ("1-0-0-0-0-4-1-4-2-1-0-0-18-17-S", "F", "captured 5 seeds from d and c"),
            ("1-0-0-0-0-1-1-0-0-0-0-0-23-22-S", "F", "grand slam, so the seeds in a stay"),
            ("0-0-0-0-0-0-1-0-0-0-0-1-23-23-N", "f", "North played f. South to move"),
            ("1-0-0-0-0-0-0-0-0-0-0-1-23-23-N", "f", "North gets 2 seeds. North wins, 25–23: "),
        ]:
            board.paste(start)
            board.play(move)
            board.expect_status(status)


def runs_clocks(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Othello 8×8", "10", clock="60+0")
        board.play("f5")
        board.expect_status("Your move")
        expect(board[".clock"].first).to_have_text(re.compile("0:5"))
        board.page.clock.install()
        board.page.reload()
        board.expect_status("Your move")
        board.page.clock.fast_forward(61_000)
        board.expect_status("White wins: Black ran out of time")
        board.click_button("Share")
        board["#format"].select_option("jsonl")
        expect(board["#exported"]).to_have_value(re.compile('"winner":"white","reason":"time"'))


def counts_all_of_the_time_once(env: Environment) -> None:
    with env.open_board() as board:
        board.freeze_time()
        board.new_game("Othello 8×8", clock="180+2")
        board.page.clock.fast_forward(9_000)
        board.play("f5")
        expect(board[".clock"]).to_have_text(["3:02", "3:00"])
        board.page.clock.fast_forward(10_000)
        board.reload()
        expect(board[".clock"]).to_have_text(["3:02", "2:50"])
        board.page.clock.fast_forward(10_000)
        board.step("previous")
        board.page.clock.fast_forward(500_000)
        board.step("next")
        board.page.clock.fast_forward(10_000)
        board.select_tab("Openings")
        board.page.clock.fast_forward(500_000)
        board.select_tab("Play")
        board["#typed"].fill("a1")
        board["#typed"].press("Enter")
        expect(board["#notice"]).to_contain_text("flips no disc")
        board.page.clock.fast_forward(10_000)
        board.new_game("Kalah")
        expect(board[".clock:visible"]).to_have_count(0)
        board.go_back()
        expect(board[".clock"]).to_have_text(["3:02", "2:20"])
        board.play("d6")
        check_equal(board.record().get("thinking"), {"seconds": [0, 40]}, "the times of the moves")


def drops_a_move_after_the_flag(env: Environment) -> None:
    with env.open_board() as board:
        board.freeze_time()
        board.new_game("Othello 8×8", clock="60+0")
        board.play("f5")
        # The time is up, and the page's timer has not fired yet.
        board.page.evaluate("() => { const late = performance.now() + 61_000; performance.now = () => late; }")
        board['[data-place="d6"]'].click()
        check_equal(board.record()["moves"], ["f5"], "the moves")
        board.expect_status("Black wins: White ran out of time")
        expect(board["#notice"]).to_be_empty()


def withdraws_a_resignation(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Othello 8×8")
        board.play("f5", "d6")
        resign(board, "Black")
        board.reload()
        board.click_button("Take back")
        board.expect_position("f5")
        board.play("d6")
        check_equal(board.record()["winner"], None, "the winner after the same move")
        board.expect_status("Black to move")
        board.go_back()
        board.expect_status("Black resigned")


def takes_back_the_increment(env: Environment) -> None:
    with env.open_board() as board:
        board.freeze_time()
        board.new_game("Othello 8×8", clock="180+2")
        board.play("f5", "d6")
        expect(board[".clock"]).to_have_text(["3:02", "3:02"])
        board.click_button("Take back")
        board.expect_position("f5")
        expect(board[".clock"]).to_have_text(["3:02", "3:00"])
        check_equal(board.moves(), ["f5"], "the main line")
        expect(board[".variation button"]).to_have_accessible_name("2. white d6")
        board.step("first")
        board.step("last")
        board.expect_position("f5")


def keeps_a_given_opening(env: Environment) -> None:
    with env.open_board() as board:
        board.click_button("New game")
        board['#setup [name="balanced"]'].check()
        board.click_button("Cancel")
        board.new_game("Othello 6×6")
        given = board.moves()
        check(len(given) == 8, "the opening has eight moves")
        expect(board["#take-back"]).to_be_disabled()
        board.play(str(board["#board .legal"].first.get_attribute("data-place")))
        board.click_button("Take back")
        board.expect_position(" ".join(given), "othello6")
        expect(board["#take-back"]).to_be_disabled()


def offers_a_first_opponent_and_then_another(env: Environment) -> None:
    with env.open_board() as board:
        expect(board["#opponent option:checked"]).to_have_text("Rating 200, for a first game")
        board.new_game("Oware", "3")
        resign(board, "South")
        board.click_button("Try an easier opponent: level 2")
        expect(board["#opponent"]).to_have_value("level 2")
        board.expect_position("", "oware")
        board["#opponent"].select_option("rating 400")
        expect(board["#players"]).to_contain_text("Sowflip rating 400")
        board.reload()
        expect(board["#opponent"]).to_have_value("rating 400")


def shows_what_people_play(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("e6f4e3d6c5f3c4f6g5f5d7c7g3c6b5b6c8d3a5b4e7g6a3g4h5e2")
        board.select_tab("Analyse")
        board["#people"].check()
        expect(board["#chance"]).to_have_text(re.compile(r"(Black|White) wins \d+%"))
        expect(board["#advice"]).to_have_text(re.compile(r"f2 is a trap: \d+% play it"))
        expect(board['[data-place="f2"] .note.blunder']).to_have_text(re.compile(r"\d+%"))


CHECKS = [
    offers_a_first_opponent_and_then_another,
    shows_what_people_play,
    plays_the_engine,
    plays_every_game,
    describes_passes_and_endings,
    runs_clocks,
    counts_all_of_the_time_once,
    drops_a_move_after_the_flag,
    withdraws_a_resignation,
    takes_back_the_increment,
    keeps_a_given_opening,
]
