"""Links and downloads."""

import json
import re

from playwright.sync_api import expect

from .harness import Environment, check, check_equal


def carries_everything_in_a_link(env: Environment) -> None:
    bare = json.loads(json.loads(env.ask_engine("playmoves f5d6", "export jsonl")))
    extras = [
        {"event": "Club night"},
        {"given": 1},
        {"tags": [["pgn", "Round", "3"]]},
        {"move_tags": [[2, "pgn", "!?", ""]]},
        {"winner": "black", "reason": "resign"},
        {"variations": [{"line": 0, "ply": 2, "moves": ["c3"]}]},
    ]
    with env.open_board() as board:
        for extra in [*extras, {}]:
            board.paste(json.dumps(bare | extra))
            link = board.link()
            board.paste("d3")
            board.paste(link)
            check_equal(board.record(), bare | extra, "the game of a link")
        check(link.endswith("#variant=othello&game=f5d6"), f"moves alone have the short form: {link}")


def says_what_a_format_leaves_out(env: Environment) -> None:
    with env.open_board() as board:
        board.paste('[Black "Bo"]\n[BlackElo "1500"]\n\n1. f5 {Usual} d6 (1... f6) 2. c3 *')
        board.step("first")
        board.click_button("Share")
        expect(board["#exported"]).to_have_value(re.compile("BlackElo"))
        expect(board["#export-remark"]).to_be_empty()
        board["#format"].select_option("transcript")
        expect(board["#export-remark"]).to_contain_text("leaves out variations, comments, names and the tag 'BlackElo'")
        with board.page.expect_download() as download:
            board.click_button("Download")
        check_equal(download.value.path().read_text(), "f5d6c3\n", "the file")


def refuses_a_newer_link(env: Environment) -> None:
    with env.open_board(f"{env.address}#format=2&game=f5") as board:
        expect(board["#notice"]).to_contain_text("format 2, which needs a newer version")
        board.expect_position("")
        board.paste(f"{env.address}#format=1&game=f5")
        board.expect_position("f5")


CHECKS = [
    carries_everything_in_a_link,
    says_what_a_format_leaves_out,
    refuses_a_newer_link,
]
