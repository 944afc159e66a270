"""Links and downloads."""

import json
import re

from playwright.sync_api import expect

from .harness import Trial, check, check_equal


def carries_everything_in_a_link(trial: Trial) -> None:
    bare = json.loads(json.loads(trial.ask("playmoves f5d6", "export jsonl")))
    extras = [
        {"event": "Club night"},
        {"given": 1},
        {"tags": [["pgn", "Round", "3"]]},
        {"move_tags": [[2, "pgn", "!?", ""]]},
        {"winner": "black", "reason": "resign"},
        {"variations": [{"line": 0, "ply": 2, "moves": ["c3"]}]},
    ]
    with trial.tab() as tab:
        for extra in [*extras, {}]:
            tab.paste(json.dumps(bare | extra))
            link = tab.link()
            tab.paste("d3")
            tab.paste(link)
            check_equal(tab.record(), bare | extra, "the game of a link")
        check(link.endswith("#variant=othello&game=f5d6"), f"moves alone have the short form: {link}")


def says_what_a_format_leaves_out(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste('[Black "Bo"]\n[BlackElo "1500"]\n\n1. f5 {Usual} d6 (1... f6) 2. c3 *')
        tab.step("first")
        tab.press("Share")
        expect(tab["#exported"]).to_have_value(re.compile("BlackElo"))
        expect(tab["#export-remark"]).to_be_empty()
        tab["#format"].select_option("transcript")
        expect(tab["#export-remark"]).to_contain_text("leaves out variations, comments, names and the tag 'BlackElo'")
        with tab.page.expect_download() as download:
            tab.press("Download")
        check_equal(download.value.path().read_text(), "f5d6c3\n", "the file")


def refuses_a_newer_link(trial: Trial) -> None:
    with trial.tab(f"{trial.address}#format=2&game=f5") as tab:
        expect(tab["#notice"]).to_contain_text("format 2, which needs a newer version")
        tab.expect_board("")
        tab.paste(f"{trial.address}#format=1&game=f5")
        tab.expect_board("f5")


CHECKS = [
    carries_everything_in_a_link,
    says_what_a_format_leaves_out,
    refuses_a_newer_link,
]
