"""The Practice tab: puzzles from a review, repertoires and endgames."""

import json
import re

from playwright.sync_api import expect

from .accessibility import check_layout
from .harness import HTML_INJECTION, BoardPage, Environment, check, check_equal

REPERTOIRE = f"1. f5 d6 {{{HTML_INJECTION}}} (1... f6 2. e6) (1... f4 2. e3) 2. c3 (2. c7? {{Too wide.}})"


def open_drill(board: BoardPage, name: str, text: str) -> None:
    board.select_tab("Practice")
    board["#drill-file"].set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def answer(board: BoardPage, move: str, tone: str = "good") -> None:
    """Try a move, and wait until the board has taken it back or has replied."""
    board[f'#board .legal[data-place="{move}"]'].click()
    expect(board["#feedback-title"]).to_contain_text(move)
    expect(board["#feedback"]).to_have_class(tone)
    expect(board["#feedback button:visible"].first).to_be_visible()
    expect(board[f'#board [data-place="{move}"] .badge.{tone}']).to_be_visible()


def rehearses_a_repertoire(env: Environment) -> None:
    with env.open_board() as board:
        open_drill(board, "lines.pgn", REPERTOIRE)
        board.click_button("Black")
        answer(board, "f5")
        expect(board["#feedback-detail"]).to_contain_text(HTML_INJECTION)
        answer(board, "c7", "bad")
        board.reload()
        board.expect_position("f5d6")
        board.expect_status("No: c7 .*Too wide")
        board.step("previous")
        expect(board["#board .legal"]).to_have_count(0)
        board.click_button("Back to the exercise")
        answer(board, "c3")
        for reply, move in [("f6", "e6"), ("f4", "e3"), ("d6", "c3")]:
            board.click_button("Next")
            answer(board, "f5")
            board.expect_position(f"f5{reply}")
            answer(board, move)
        board.expect_status("done them all")

        # Another tab, which opens the file again, is asked only what was missed.
        other = BoardPage(board.page.context.new_page(), env)
        other.page.goto(env.address)
        expect(other["#drills li"]).to_contain_text(["All 4 done"])
        open_drill(other, "lines.pgn", REPERTOIRE + " d3")
        other.click_button("Black")
        expect(other["#drills li"]).to_contain_text(["1 of 4 to go"])
        answer(other, "d3")
        other.expect_position("d3c5")
        other.click_button("Show the move")
        expect(other['[data-place="f6"] .hint']).to_be_visible()
        other.click_button("Remove lines.pgn")
        other.click_button("Remove")
        expect(other["#drills li"]).to_have_count(0)
        expect(other["#feedback"]).to_be_hidden()


def rehearses_the_lines_on_the_board(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Kalah")
        board.play("C", "A", "b")
        board.select_tab("Practice")
        board.click_button("Rehearse these lines")
        board.click_button("South")
        answer(board, "C")
        answer(board, "B", "bad")
        board.expect_position("C", "kalah")
        answer(board, "A")
        board.expect_position("CAb", "kalah")
        board.go_back()
        expect(board["#feedback"]).to_be_hidden()


def refuses_a_file_with_nothing_to_drill(env: Environment) -> None:
    with env.open_board() as board:
        for text, cause in [("Dear diary", "It holds no games."), ("", "It is empty.")]:
            open_drill(board, "diary.txt", text)
            expect(board["#notice span"]).to_have_text(f"Cannot open diary.txt. {cause}")
        open_drill(board, "short.txt", "f5")
        board.click_button("White")
        expect(board["#notice span"]).to_have_text("There is no move to ask for that side.")
        expect(board["#drills li"]).to_have_count(0)


def learn_from_a_game(board: BoardPage, title: str, variant: str) -> list[list[str]]:
    """Begin the puzzles of a beginners' game, and return each one's solution and mistake."""
    board.new_game(title)
    board.paste(" ".join(board.env.beginners_game(variant).split()[:30]))
    board.select_tab("Review")
    board.click_button("Learn from your mistakes")
    board.click_button("Both players")
    board.expect_status("There is a better move")
    with board.page.expect_download() as download:
        board["#drills [title=Download]"].first.click()
    puzzles = map(json.loads, download.value.path().read_text(encoding="utf-8").splitlines())
    return [puzzle["moves"] + puzzle["variations"][-1]["moves"] for puzzle in puzzles]


def learns_from_mistakes(env: Environment) -> None:
    for screen, title, variant in [("phone", "Othello 8×8", "othello"), ("laptop", "Oware", "oware")]:
        with env.open_board(screen=screen) as board:
            puzzles = learn_from_a_game(board, title, variant)
            (solution, mistake), first = puzzles[0], str(board["#board"].get_attribute("data-position"))
            board.page.evaluate("scrollTo(0, 0)")
            check_layout(board, screen, f"{variant}-puzzle")
            answer(board, mistake, "bad")
            board.expect_status("the mistake from the game")
            check_layout(board, screen, f"{variant}-puzzle-wrong")
            answer(board, solution)
            expect(board["#next-exercise"]).to_be_in_viewport(ratio=1)
            check_layout(board, screen, f"{variant}-puzzle-right")
            board.reload()
            for number, (solution, _) in enumerate(puzzles[1:3], start=1):
                board.click_button("Next")
                answer(board, solution)
                expect(board["#feedback-count"]).to_have_text(f"{number} of {len(puzzles)} done")
            board.click_button("Next")
            expect(board["#board"]).to_have_attribute("data-position", first)


def practises(env: Environment) -> None:
    with env.open_board() as board:
        board.select_tab("Practice")
        expect(board["#this-endgame"]).to_be_disabled()
        board.click_button("New endgame")
        board.expect_status("can (win|draw)")
        position = str(board["#board"].get_attribute("data-position"))
        values = json.loads(env.ask_engine("setoption json on", f"setposition {position}", "solve all"))["moves"]
        answer(board, values[-1]["move"], "bad")
        board.expect_status("throws away the")
        expect(board["#board"]).to_have_attribute("data-position", position)
        answer(board, values[0]["move"])
        board.expect_status(f"Best: {values[0]['move']} .* can {values[0]['result']}")
        board.click_button("Show the values")
        expect(board["#board .note.proven"].first).to_be_visible()
        seen = []
        for _ in range(3):
            before = str(board["#board"].get_attribute("data-position"))
            board.click_button("Skip")
            expect(board["#board"]).not_to_have_attribute("data-position", before)
            seen.append(board["#board"].get_attribute("data-position") == position)
        check_equal(seen, [False, False, True], "when the missed endgame comes back")


def practises_the_position_shown(env: Environment) -> None:
    with env.open_board() as board:
        board.paste(env.beginners_game("othello"))
        board.step("previous", 7)
        position, mover = str(board["#board"].get_attribute("data-position")), board["#outlook"].inner_text().split()[0]
        board.select_tab("Practice")
        board.click_button("Practise this position")
        expect(board["#feedback-detail"]).to_have_text(re.compile(f"^{mover} (can|is lost)"))
        expect(board["#board"]).to_have_attribute("data-position", position)
        check(board.moves() == [], "the endgame is a game of its own")


def praises_only_what_is_proven(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Oware")
        board.paste("1-0-0-0-0-2-0-0-3-1-2-1-19-19-S")
        board.select_tab("Practice")
        board.click_button("Practise this position")
        expect(board["#reveal"]).to_be_visible()
        answer(board, "F", "bad")
        expect(board["#feedback-title"]).to_have_text("No: F loses, and another move might not.")
        answer(board, "A", "unsure")
        board.expect_status("North played .*The move A has no proven result")


CHECKS = [
    rehearses_a_repertoire,
    rehearses_the_lines_on_the_board,
    refuses_a_file_with_nothing_to_drill,
    learns_from_mistakes,
    practises,
    practises_the_position_shown,
    praises_only_what_is_proven,
]
