"""Games in the browser's storage, in the current format and as release 0531266 saved them."""

import json
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import expect

from .harness import BoardPage, Environment, GuiServer, check, check_equal, lines_of

RELEASE_CASES = Path(__file__).resolve().parents[3] / "tests/cases/release-0531266/stored/board"


def keeps_each_tabs_games(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Othello 8×8")
        board.play("f5", "d6", "c3")
        board["#previous"].click()
        board.expect_position("f5d6")
        other = BoardPage(board.page.context.new_page(), env)
        other.page.goto(env.address)
        other.expect_position("f5d6")
        other.new_game("Kalah")
        other.play("C")
        board.page.reload()
        board.expect_position("f5d6")
        check(board.moves() == ["f5", "d6", "c3"], "the moves after the position are kept")
        board.new_game("Oware")
        board.play("A")
        board.page.go_back()
        board.expect_position("f5d6")
        board.page.go_forward()
        board.expect_position("A", "oware")
        board.page.goto(f"{env.address}board/icon.svg")
        board.page.go_back()
        board.play("a")
        board.expect_position("Aa", "oware")
        other.expect_position("C", "kalah")


def expect_saved_game(board: BoardPage, wanted: dict[str, Any]) -> None:
    expect(board["#board"]).to_have_attribute("data-position", wanted["position"])
    expect(board["#outlook"]).to_have_text(wanted["outlook"])
    expect(board["[role=tab][aria-selected=true]"]).to_have_text(wanted["tab"])
    expect(board["#moves .comment"]).to_have_text(wanted["comments"])
    record = board.record()
    saved = json.loads(board.page.evaluate("localStorage.getItem('sowflip.latest')"))
    check_equal(saved["format"], 2, "the format")
    snapshot = json.loads(saved["snapshot"])
    found = {
        "variant": record["variant"],
        "moves": board.moves(),
        "at": snapshot["line"][: snapshot["ply"]],
        "players": [None if name == "?" else name for name in record["players"]],
        "levels": snapshot["levels"],
        "result": record["winner"] and {"winner": record["winner"], "reason": record["reason"]},
        "variations": [variation["moves"] for variation in record.get("variations", [])],
        "has_review": saved["ui"]["review"] is not None,
        "practising": saved["ui"]["practiceSide"],
    }
    check_equal(found, {key: wanted[key] for key in found}, "the game")
    clocks, wanted_clocks = snapshot["clocks"], wanted["clocks"]
    check_equal(clocks is None, wanted_clocks is None, "whether there are no clocks")
    if wanted_clocks:
        check_equal(
            [clocks["main"], clocks["increment"]],
            [wanted_clocks["main"], wanted_clocks["increment"]],
            "the time control",
        )
        # `turn` is the time that the mover has used since the game was opened.
        left = [clocks["left"][0] + clocks["turn"], clocks["left"][1]]
        check_equal(
            [round(each, 3) for each in left], [round(each, 3) for each in wanted_clocks["left"]], "the time left"
        )


def opens_games_saved_by_the_release(env: Environment) -> None:
    for name, wanted in json.loads((RELEASE_CASES / "expected.json").read_text(encoding="utf-8")).items():
        text = (RELEASE_CASES / name).read_text(encoding="utf-8")
        with env.open_board(env.address + text) if name.endswith(".link") else env.open_board(saved_game=text) as board:
            expect_saved_game(board, wanted)
            board.reload()
            expect_saved_game(board, wanted)
            if name.endswith(".json") and "wins:" in wanted["outlook"]:
                board.click_button("Take back")
                check_equal(board.record()["winner"], None, f"the winner of {name} after a take-back")


def opens_a_forfeit_beside_the_record(env: Environment) -> None:
    """The release left a forfeit out of the record once the game had a review."""
    old = json.loads((RELEASE_CASES / "imported.json").read_text(encoding="utf-8"))
    for result, reason, moves, main_line in [
        ("*", "resign", "f5 f6 e6 f4", "f5 f6 e6 f4"),
        ("*", "time", "f5 d6", "f5 d6"),
        ("1-0", "resign", "f5 f6 e6 f4", "f5 d6 c3"),
        ("1-0", "time", "f5 f6 e6 f4", "f5 d6 c3"),
    ]:
        record = env.ask_engine(f"import 1. f5 d6 (1... f6 2. e6 f4) 2. c3 {result}", "export jsonl tree")
        sitting = old["sitting"] | {"forfeit": {"winner": "white", "reason": reason, "moves": moves}}
        with env.open_board(
            saved_game=json.dumps(old | {"record": record, "moves": moves.split(), "sitting": sitting})
        ) as board:
            board.expect_status("White wins: Black " + ("resigned" if reason == "resign" else "ran out of time"))
            game, winner = board.record(), "white" if result == "*" else "black"
            check_equal([game["moves"], game["winner"]], [main_line.split(), winner], "the game")
            check_equal(sorted(map(" ".join, lines_of(game)))[-2:], ["f5 d6 c3", "f5 f6 e6 f4"], "its lines")


def backs_up_what_it_cannot_open(env: Environment) -> None:
    damaged = (RELEASE_CASES / "clocks.json").read_text(encoding="utf-8").replace("b6", "a1")
    stored = "Object.values(localStorage)"
    for text, why in [('{"format":3}', "needs a newer version"), ('{"format":2,"sn', "damaged"), (damaged, "damaged")]:
        with env.open_board(saved_game=text) as board:
            board.play("f5")
            check(text in board.page.evaluate(stored), "the text is still stored")
            expect(board["#notice"]).to_contain_text(why)
            with board.page.expect_download() as download:
                board["#notice"].get_by_role("button", name="Download").click()
            check_equal(download.value.path().read_text(encoding="utf-8"), text, "the download")
    with env.open_board() as board:
        board.page.evaluate("""localStorage.setItem("sowflip.latest", '{"format":3}')""")
        board.play("f5")
        check('{"format":3}' in board.page.evaluate(stored), "a newer version's game from another tab is still stored")


def outlives_its_server(env: Environment) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text("f5d6")
        with (
            GuiServer(env.binary, "--port", "0", f"{folder}/game.txt") as first,
            env.open_board(first.address) as board,
        ):
            board.play("c3")
            board.expect_position("f5d6c3")
            first.__exit__()
            expect(board["#notice"]).to_contain_text("not running")
            with GuiServer(env.binary, "--port", first.address.split(":")[2].split("/")[0]) as second:
                other = BoardPage(board.page.context.new_page(), env)
                other.page.goto(second.address)
                other.expect_position("f5d6c3")
                expect(board["#notice"]).to_be_empty()
                board.play("d3")
                board.expect_position("f5d6c3d3")


CHECKS = [
    keeps_each_tabs_games,
    opens_games_saved_by_the_release,
    opens_a_forfeit_beside_the_record,
    backs_up_what_it_cannot_open,
]
SERVER_CHECKS = [outlives_its_server]
