"""A game that has ended keeps its moves, its players and its result."""

from playwright.sync_api import expect

from .harness import Record, Tab, Trial, check, check_equal, lines_of


def outcome(record: Record) -> Record:
    return {key: record[key] for key in ("moves", "players", "winner", "reason")}


def resign_to_the_engine(tab: Tab) -> Record:
    tab.freeze_time()
    tab.start("Othello 8×8", "1")
    for _ in range(2):
        tab.play(str(tab["#board .legal"].first.get_attribute("data-place")))
        tab.let_engine_move()
    tab.press("Resign")
    tab.says("Black resigned")
    return tab.record()


def keeps_a_game_lost_on_time(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.freeze_time()
        tab.start("Othello 8×8", clock="60+0")
        moves = ["f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3", "e6", "e7", "d7"]
        tab.play(*moves)
        tab.page.clock.fast_forward(61_000)
        tab.says("White ran out of time")
        lost = outcome(tab.record())
        check_equal(lost["moves"], moves, "the game")
        tab.step("previous", 10)
        tab.reload()
        tab.page.clock.fast_forward(1_000)
        check_equal(outcome(tab.record()), lost, "the game after a reload")
        tab.press("Go on from here")
        expect(tab["#go-on"]).to_be_hidden()
        tab.page.clock.fast_forward(61_000)
        tab.play("f6")
        check_equal(outcome(tab.record()), lost, "the game after going on")
        check(["f5", "f6"] in lines_of(tab.record()), "the new move is a variation")


def stands_still_when_looked_back_at(trial: Trial) -> None:
    with trial.tab() as tab:
        resigned = resign_to_the_engine(tab)
        tab.step("previous", 3)
        tab.reload()
        tab.let_engine_move()
        tab.expect_board(resigned["moves"][0])
        check_equal(tab.record(), resigned, "the game after a reload")
        tab.press("Go on from here")
        tab.says("Sowflip is thinking")
        tab.let_engine_move()
        check_equal(outcome(tab.record()), outcome(resigned), "the game after going on")


def keeps_who_played(trial: Trial) -> None:
    with trial.tab() as tab:
        resigned = resign_to_the_engine(tab)
        for level in ["7", ""]:
            tab["#opponent"].select_option(level)
            check_equal(tab.record(), resigned, "the game after choosing another opponent")
        check_equal(resigned["players"], ["?", "Sowflip level 1"], "the players")


def records_a_result_after_a_review(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 4×4")
        tab.play("b1", "a1", "a2")
        tab.choose("Review")
        expect(tab["#graph .first"]).to_be_visible()
        tab.choose("Play")
        tab.press("Take back")
        tab.expect_board("b1a1", "othello4")
        tab.play("c4", "d4")
        tab.press("Resign")
        tab.says("Black resigned")
        record = tab.record()
        check_equal([record["moves"], record["winner"]], [["b1", "a1", "c4", "d4"], "white"], "the game")
        tab.press("Review the game")
        expect(tab["#worst"]).to_contain_text("3. c4??")


def undoes_a_promotion(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste("(;GM[2]RE[B+R];B[fe];W[df];B[cc])")
        tab.play("d3")
        check_equal(tab.moves(), ["f5", "d6", "c3"], "the main line")
        finished = tab.record()
        tab.press("Promote")
        check_equal(tab.record()["moves"], ["f5", "d6", "c3", "d3"], "the promoted line")
        check_equal(tab.moves(), ["f5", "d6", "c3", "d3"], "the list")
        tab.go_back()
        check_equal(tab.record(), finished, "the game after Back")


CHECKS = [
    keeps_a_game_lost_on_time,
    stands_still_when_looked_back_at,
    keeps_who_played,
    records_a_result_after_a_review,
    undoes_a_promotion,
]
