"""Links that carry a game. The literal ones have been given to users, and must open for good."""

import json

from playwright.sync_api import expect

from .harness import HTML_INJECTION, Environment, check, check_equal

DAMAGED = "This link is damaged or cut off"

ANNOTATED = '[Black "René"]\n[White "Ama"]\n\n1. f5 d6 (1... f6 {Für später} 2. e6) 2. c3 *'
ANNOTATED_LINKS = [
    (
        "game=%7B%22format%22%3A1%2C%22id%22%3A0%2C%22variant%22%3A%22othello%22%2C%22players%22%3A%5B%22Ren%C3%A9%22"
        "%2C%22Ama%22%5D%2C%22start%22%3A%22---------------------------OX------XO---------------------------+X%22%2C%"
        "22moves%22%3A%5B%22f5%22%2C%22d6%22%2C%22c3%22%5D%2C%22score%22%3A%5B5%2C2%5D%2C%22winner%22%3Anull%2C%22rea"
        "son%22%3Anull%2C%22seconds%22%3A%5B0.0%2C0.0%5D%2C%22variations%22%3A%5B%7B%22line%22%3A0%2C%22ply%22%3A1%2C"
        "%22moves%22%3A%5B%22f6%22%2C%22e6%22%5D%2C%22comments%22%3A%5B%5B2%2C%22F%C3%BCr+sp%C3%A4ter%22%5D%5D%7D%5D%"
        "7D%0A&at=f5+f6"
    ),
    (
        "v2/othello/f5d6c3/black=Ren%C3%A9/white=Ama/more=eJyrVipLLMpMLMnMzytWsoquVsrJzEtVsjLQUSrIqVSyMtRRys0vSwVJKaW"
        "ZKekopZopxeooJefn5qbmlYCEo410lNwO7ylSKC44vKQktUgpNrY2thYA4mMdcg/then=f6/1"
    ),
]

# Each is what is pasted, and its link.
READABLE = [
    ("f5d6c3d3c4f4", "v2/othello/f5d6c3d3c4f4/6"),
    ("d3c3b3b2f5a3a1c1e3", "v2/othello/d3c3b3b2f5a3a1c1passe3/10"),
    (
        '[Black "A/B & C"]\n[White "Ama"]\n[Termination "resign"]\n\n1. f5 d6 0-1',
        "v2/othello/f5d6/black=A%2FB+%26+C/white=Ama/winner=white/reason=resign/2",
    ),
    (f"{'-' * 27}OXX-----XO{'-' * 27} O", "v2/othello/-/start=27OXX5XO27+O/0"),
]


def gives_readable_links(env: Environment) -> None:
    with env.open_board() as board:
        for text, fragment in READABLE:
            board.paste(text)
            record = board.record()
            check_equal(board.link(), f"{env.address}#{fragment}", "the link")
            board.paste("d3")
            board.paste(f"{env.address}#{fragment}")
            check_equal(board.record(), record, f"the game of {fragment}")
        for fragment in [
            "v2/oware:slam=spare/AbC/south=Ama/2",
            "v2/kalah/Aa/start=1-2-3-4-4-4-4-4-4-4-4-4-3-3-S/2",
            "v2/othello10/e4d4/0",
        ]:
            board.paste(f"{env.address}#{fragment}")
            check_equal(board.link(), f"{env.address}#{fragment}", "the link of a link's game")


def carries_everything_in_a_link(env: Environment) -> None:
    bare = json.loads(json.loads(env.ask_engine("playmoves f5d6", "export jsonl")))
    extras = [
        {"event": "Club night", "site": "a=b/7", "date": "2024.05.01", "id": 17, "given": 1},
        {"players": [HTML_INJECTION, "黒 100%"], "comments": [[1, "#2 & 😀\nnext line"]]},
        {"tags": [["pgn", "Round", "3"]], "move_tags": [[2, "pgn", "!?", ""]]},
        {"seconds": [1.5, 0.25], "thinking": {"seconds": [1.5, 0.25]}},
        {"variations": [{"line": 0, "ply": 2, "moves": ["c3"]}]},
    ]
    with env.open_board() as board:
        for extra in extras:
            board.paste(json.dumps(bare | extra))
            link = board.link()
            board.paste("d3")
            board.paste(link)
            check_equal(board.record(), bare | extra, "the game of a link")


def opens_links_of_each_format(env: Environment) -> None:
    wanted = json.loads(json.loads(env.ask_engine(f"import {json.dumps(ANNOTATED)}", "export jsonl tree")))
    for fragment in ANNOTATED_LINKS:
        with env.open_board(f"{env.address}#{fragment}") as board:
            board.expect_position("f5f6")
            check_equal(board.record(), wanted, "the game")
            check(board.link().endswith("/then=f6/1"), "the link leads into the variation")
    with env.open_board(f"{env.address}#variant=kalah&game=CDa&at=C") as board:
        board.expect_position("C", "kalah")
        board.page.goto(f"{env.address}#format=1&variant=othello&game=f5d6")
        board.expect_position("f5d6")


def refuses_bad_links(env: Environment) -> None:
    old, new = ANNOTATED_LINKS
    damaged = [
        old[:199],
        new[:-2],
        new[:90],
        new[:80] + new[81:],
        "v2/othello/f5d6",
        "v2/othello/f5a1/2",
        "v2/othello/f5/2",
        "v2/chess/e4/1",
        "v2/%/f5/1",
        "v2/othello/-/start=99X+X/0",
        "variant=kalah&game=CDx",
        "variant=oware&ga",
    ]
    with env.open_board(f"{env.address}#v3/othello/f5/1") as board:
        expect(board["#notice"]).to_contain_text("needs a newer version")
        board.expect_position("")
        board.paste("f5d6c3")
        before = board.record(), board.history_key()
        board["#show-open"].click()
        for fragment in damaged:
            board["#pasted"].fill(f"{env.address}#{fragment}")
            board["#open .primary"].click()
            expect(board["#notice"]).to_contain_text(DAMAGED)
            board["#notice"].get_by_role("button", name="Dismiss").click()
        board.page.keyboard.press("Escape")
        check_equal((board.record(), board.history_key()), before, "the game")
        board.page.goto(f"{env.address}#{old[:199]}")
        expect(board["#notice"]).to_contain_text(DAMAGED)
        check_equal(board.record(), before[0], "the game after a link in the address bar")


CHECKS = [gives_readable_links, carries_everything_in_a_link, opens_links_of_each_format, refuses_bad_links]
