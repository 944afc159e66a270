"""A game that has ended keeps its moves, its players and its result."""

from playwright.sync_api import expect

from .controls import resign
from .harness import BoardPage, Environment, Record, check, check_equal, lines_of


def outcome(record: Record) -> Record:
    return {key: record[key] for key in ("moves", "players", "winner", "reason")}


def resign_to_the_engine(board: BoardPage) -> Record:
    board.freeze_time()
    board.new_game("Othello 8×8", "1")
    for _ in range(2):
        board.play(str(board["#board .legal"].first.get_attribute("data-place")))
        board.let_engine_move()
    resign(board, "Black")
    return board.record()


def keeps_a_game_lost_on_time(env: Environment) -> None:
    with env.open_board() as board:
        board.freeze_time()
        board.new_game("Othello 8×8", clock="60+0")
        moves = ["f5", "d6", "c3", "d3", "c4", "f4", "f6", "f3", "e6", "e7", "d7"]
        board.play(*moves)
        board.page.clock.fast_forward(61_000)
        board.expect_status("White ran out of time")
        lost = outcome(board.record())
        check_equal(lost["moves"], moves, "the game")
        board.step("previous", 10)
        board.reload()
        board.page.clock.fast_forward(1_000)
        check_equal(outcome(board.record()), lost, "the game after a reload")
        board.click_button("Go on from here")
        expect(board["#go-on"]).to_be_hidden()
        board.page.clock.fast_forward(61_000)
        board.play("f6")
        check_equal(outcome(board.record()), lost, "the game after going on")
        check(["f5", "f6"] in lines_of(board.record()), "the new move is a variation")


def stands_still_when_looked_back_at(env: Environment) -> None:
    with env.open_board() as board:
        resigned = resign_to_the_engine(board)
        board.step("previous", 3)
        board.reload()
        board.let_engine_move()
        board.expect_position(resigned["moves"][0])
        check_equal(board.record(), resigned, "the game after a reload")
        board.click_button("Go on from here")
        board.expect_status("Sowflip is thinking")
        board.let_engine_move()
        check_equal(outcome(board.record()), outcome(resigned), "the game after going on")


def keeps_who_played(env: Environment) -> None:
    with env.open_board() as board:
        resigned = resign_to_the_engine(board)
        for level in ["level 7", ""]:
            board["#opponent"].select_option(level)
            check_equal(board.record(), resigned, "the game after choosing another opponent")
        check_equal(resigned["players"], ["?", "Sowflip level 1"], "the players")


def records_a_result_after_a_review(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Othello 4×4")
        board.play("b1", "a1", "a2")
        board.select_tab("Review")
        expect(board["#graph .first"]).to_be_visible()
        board.select_tab("Play")
        board.click_button("Take back")
        board.expect_position("b1a1", "othello4")
        board.play("c4", "d4")
        resign(board, "Black")
        record = board.record()
        check_equal([record["moves"], record["winner"]], [["b1", "a1", "c4", "d4"], "white"], "the game")
        board.click_button("Review the game")
        expect(board["#worst"]).to_contain_text("3. c4??")


def undoes_a_promotion(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("(;GM[2]RE[B+R];B[fe];W[df];B[cc])")
        board.play("d3")
        check_equal(board.moves(), ["f5", "d6", "c3"], "the main line")
        finished = board.record()
        board.click_button("Promote")
        check_equal(board.record()["moves"], ["f5", "d6", "c3", "d3"], "the promoted line")
        check_equal(board.moves(), ["f5", "d6", "c3", "d3"], "the list")
        board.go_back()
        check_equal(board.record(), finished, "the game after Back")


CHECKS = [
    keeps_a_game_lost_on_time,
    stands_still_when_looked_back_at,
    keeps_who_played,
    records_a_result_after_a_review,
    undoes_a_promotion,
]
