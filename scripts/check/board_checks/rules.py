"""The lessons on the rules. Each pictured example is replayed in the native engine, and must show what it teaches."""

import json
import re
from typing import Any

from playwright.sync_api import expect

from .harness import BoardPage, Environment, check, check_equal

READ_LESSONS = """(sections) => sections.filter((section) => section.querySelector("figure")).map((section) => ({
    title: section.querySelector("h3").textContent,
    positions: [...section.querySelectorAll(".picture")].map((picture) => picture.dataset.position),
    move: section.querySelector(".concerned")?.dataset.place,
}))"""

# What each lesson claims of the engine's state after the move, or of the first picture if there is no second.
Claims = dict[str, dict[str, Any]]

OTHELLO: Claims = {
    "Trap and flip": {"flipped": ["b2", "c2"]},
    "Every direction counts": {"flipped": ["a2", "b2", "b3", "c3"], "over": False},
    "Passing": {"legal": ["pass"]},
    "The end": {"reason": "no-moves", "winner": "black"},
}
OWARE: Claims = {
    "Sowing": {"sown": ["E", "F", "a", "b"], "captured": []},
    "Capturing": {"captured": ["d", "c", "b"]},
    "The grand slam": {"captured": [], "spared": ["b", "a"]},
    "Feeding": {"choices": ["E"], "over": False},
    "No move": {"reason": "no-moves", "winner": "south"},
}
KALAH: Claims = {
    "Sowing": {"sown": ["F", "store", "a", "b"]},
    "Another turn": {"again": True},
    "Capturing": {"captured": ["D", "c"]},
    "Nothing opposite": {"sown": ["B"], "captured": []},
    "The end": {"reason": "no-moves", "score": [25, 23]},
}
GRAND_SLAMS: Claims = {
    "avoid": {"legal": ["A", "B", "D"]},
    "capture": {"captured": ["b", "a"], "winner": "south"},
    "forfeit": {"captured": ["b", "a"], "winner": "north"},
    "spare": {"captured": ["b"], "spared": ["a"]},
}


def replay_lessons(board: BoardPage, container: str, variant: str, claims: Claims) -> None:
    lessons = board[f"{container} section"].evaluate_all(READ_LESSONS)
    check_equal([lesson["title"] for lesson in lessons], list(claims), f"the pictured lessons of {variant}")
    for lesson in lessons:
        title, positions = lesson["title"], lesson["positions"]
        commands = ["setoption hash 1", f"newgame {variant}", f"setposition {positions[0]}"]
        choices = board.env.ask_engine(*commands, "legal").split()
        if len(positions) > 1:
            commands.append(f"play {lesson['move']}")
        state = json.loads(board.env.ask_engine(*commands, "state"))
        check_equal(positions[-1], state["position"], f"the last picture of {title} in {variant}")
        facts = state | (state["last"] or {}) | {"choices": choices}
        check_equal({key: facts.get(key) for key in claims[title]}, claims[title], f"{title} in {variant}")
    check(not re.search(r"\w=\w", board["dialog[open]"].inner_text()), f"the house rules of {variant} have plain names")


def pictures_the_rules(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("f5d6")
        board.click_button("Rules")
        expect(board["#rules"]).to_be_visible()
        replay_lessons(board, "#rules", "othello4", OTHELLO)
        board.page.keyboard.press("Escape")
        board.step("previous")
        board.expect_position("f5")

        board.click_button("New game")
        board["#setup summary"].click()

        def pick(game: str, words: str, **house_rules: str) -> None:
            board.page.get_by_role("radio", name=game, exact=True).check()
            for name, value in house_rules.items():
                board[f'[name="rule-{name}"]'].select_option(value)
            expect(board["#setup-rules"]).to_contain_text(words)

        pick("Oware", "would capture all of your opponent’s seeds")
        replay_lessons(board, "#setup", "oware", OWARE)
        for (slam, claim), words in zip(GRAND_SLAMS.items(), ["only if", "as usual", "unless", "all but"], strict=True):
            pick("Oware", words, slam=slam)
            replay_lessons(board, "#setup", f"oware:slam={slam}", OWARE | {"The grand slam": claim})
        pick("Oware Abapa", "as in tournaments")
        replay_lessons(board, "#setup", "abapa", OWARE | {"No move": {"reason": "no-moves", "winner": "north"}})
        pick("Kalah", "it stays there")
        replay_lessons(board, "#setup", "kalah", KALAH)
        pick("Kalah", "it still goes", seeds="6", capture="empty")
        replay_lessons(board, "#setup", "kalah:capture=empty", KALAH | {"Nothing opposite": {"captured": ["B", "e"]}})


CHECKS = [pictures_the_rules]
