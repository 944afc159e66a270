"""What the browser keeps, now and as the release 0531266 kept it."""

import json
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import expect

from .harness import Gui, Tab, Trial, check, check_equal, lines_of

PINNED = Path(__file__).resolve().parents[3] / "tests/cases/release-0531266/stored/board"


def loses_nothing(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 8×8")
        tab.play("f5", "d6", "c3")
        tab["#previous"].click()
        tab.expect_board("f5d6")
        other = Tab(tab.page.context.new_page(), trial)
        other.page.goto(trial.address)
        other.expect_board("f5d6")
        other.start("Kalah")
        other.play("C")
        tab.page.reload()
        tab.expect_board("f5d6")
        check(tab.moves() == ["f5", "d6", "c3"], "the moves after the position are kept")
        tab.start("Oware")
        tab.play("A")
        tab.page.go_back()
        tab.expect_board("f5d6")
        tab.page.go_forward()
        tab.expect_board("A", "oware")
        tab.page.goto(f"{trial.address}board/icon.svg")
        tab.page.go_back()
        tab.play("a")
        tab.expect_board("Aa", "oware")
        other.expect_board("C", "kalah")


def shows_as_pinned(tab: Tab, wanted: dict[str, Any]) -> None:
    expect(tab["#board"]).to_have_attribute("data-position", wanted["position"])
    expect(tab["#outlook"]).to_have_text(wanted["outlook"])
    expect(tab["[role=tab][aria-selected=true]"]).to_have_text(wanted["tab"])
    expect(tab["#moves .comment"]).to_have_text(wanted["comments"])
    record = tab.record()
    kept = json.loads(tab.page.evaluate("localStorage.getItem('sowflip.latest')"))
    check_equal(kept["format"], 2, "the format")
    snapshot = json.loads(kept["snapshot"])
    found = {
        "variant": record["variant"],
        "moves": tab.moves(),
        "at": snapshot["line"][: snapshot["ply"]],
        "players": [None if name == "?" else name for name in record["players"]],
        "levels": snapshot["levels"],
        "result": record["winner"] and {"winner": record["winner"], "reason": record["reason"]},
        "variations": [variation["moves"] for variation in record.get("variations", [])],
        "has_review": kept["sitting"]["review"] is not None,
        "practising": kept["sitting"]["practising"],
    }
    check_equal(found, {key: wanted[key] for key in found}, "the game")
    clocks, pinned = snapshot["clocks"], wanted["clocks"]
    check_equal(clocks is None, pinned is None, "whether there are no clocks")
    if pinned:
        check_equal([clocks["main"], clocks["increment"]], [pinned["main"], pinned["increment"]], "the time control")
        # What the mover has used since the game was opened is in `turn`.
        left = [clocks["left"][0] + clocks["turn"], clocks["left"][1]]
        check_equal([round(each, 3) for each in left], [round(each, 3) for each in pinned["left"]], "the time left")


def opens_what_the_release_kept(trial: Trial) -> None:
    for name, wanted in json.loads((PINNED / "expected.json").read_text(encoding="utf-8")).items():
        text = (PINNED / name).read_text(encoding="utf-8")
        with trial.tab(trial.address + text) if name.endswith(".link") else trial.tab(kept=text) as tab:
            shows_as_pinned(tab, wanted)
            tab.reload()
            shows_as_pinned(tab, wanted)
            if name.endswith(".json") and "wins:" in wanted["outlook"]:
                tab.press("Take back")
                check_equal(tab.record()["winner"], None, f"the winner of {name} after a take-back")


def opens_a_forfeit_beside_the_record(trial: Trial) -> None:
    """The release left a forfeit out of the record once the game had a review."""
    old = json.loads((PINNED / "imported.json").read_text(encoding="utf-8"))
    for result, reason, moves, main_line in [
        ("*", "resign", "f5 f6 e6 f4", "f5 f6 e6 f4"),
        ("*", "time", "f5 d6", "f5 d6"),
        ("1-0", "resign", "f5 f6 e6 f4", "f5 d6 c3"),
        ("1-0", "time", "f5 f6 e6 f4", "f5 d6 c3"),
    ]:
        record = trial.ask(f"import 1. f5 d6 (1... f6 2. e6 f4) 2. c3 {result}", "export jsonl tree")
        sitting = old["sitting"] | {"forfeit": {"winner": "white", "reason": reason, "moves": moves}}
        with trial.tab(kept=json.dumps(old | {"record": record, "moves": moves.split(), "sitting": sitting})) as tab:
            tab.says("White wins: Black " + ("resigned" if reason == "resign" else "ran out of time"))
            game, winner = tab.record(), "white" if result == "*" else "black"
            check_equal([game["moves"], game["winner"]], [main_line.split(), winner], "the game")
            check_equal(sorted(map(" ".join, lines_of(game)))[-2:], ["f5 d6 c3", "f5 f6 e6 f4"], "its lines")


def sets_aside_what_it_cannot_open(trial: Trial) -> None:
    damaged = (PINNED / "clocks.json").read_text(encoding="utf-8").replace("b6", "a1")
    stored = "Object.values(localStorage)"
    for text, why in [('{"format":3}', "needs a newer version"), ('{"format":2,"sn', "damaged"), (damaged, "illegal")]:
        with trial.tab(kept=text) as tab:
            tab.play("f5")
            check(text in tab.page.evaluate(stored), "the text is still stored")
            expect(tab["#notice"]).to_contain_text(why)
            with tab.page.expect_download() as download:
                tab["#notice"].get_by_role("button", name="Download").click()
            check_equal(download.value.path().read_text(encoding="utf-8"), text, "the download")
    with trial.tab() as tab:
        tab.page.evaluate("""localStorage.setItem("sowflip.latest", '{"format":3}')""")
        tab.play("f5")
        check('{"format":3}' in tab.page.evaluate(stored), "a newer version's game from another tab is still stored")


def outlives_its_server(trial: Trial) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text("f5d6")
        with Gui(trial.binary, "--port", "0", f"{folder}/game.txt") as first, trial.tab(first.address) as tab:
            tab.play("c3")
            tab.expect_board("f5d6c3")
            first.__exit__()
            expect(tab["#notice"]).to_contain_text("not running")
            with Gui(trial.binary, "--port", first.address.split(":")[2].split("/")[0]) as second:
                other = Tab(tab.page.context.new_page(), trial)
                other.page.goto(second.address)
                other.expect_board("f5d6c3")
                expect(tab["#notice"]).to_be_empty()
                tab.play("d3")
                tab.expect_board("f5d6c3d3")


CHECKS = [
    loses_nothing,
    opens_what_the_release_kept,
    opens_a_forfeit_beside_the_record,
    sets_aside_what_it_cannot_open,
]
SERVER_CHECKS = [outlives_its_server]
