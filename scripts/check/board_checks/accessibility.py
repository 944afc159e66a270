"""The keyboard, labels, and screens of each size."""

import re
from typing import Literal

from playwright.sync_api import expect

from .harness import SCREENS, BoardPage, Environment, check

TABS = ["Play", "Analyse", "Review", "Openings", "Practice"]

# Returns the visible controls that have no accessible name.
FIND_UNLABELLED = """() => [...document.querySelectorAll("button, input, select, textarea")]
    .filter((control) => control.checkVisibility() && !control.ariaLabel && !control.labels.length)
    .filter((control) => control.tagName !== "BUTTON" || !control.textContent.trim())
    .map((control) => control.outerHTML)"""


def works_by_keyboard(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Othello 8×8")
        board["#show-rules"].focus()
        board.page.keyboard.press("Tab")
        expect(board[":focus"]).to_have_accessible_name("d3, empty")
        board.page.keyboard.press("Enter")
        board.expect_position("d3")
        expect(board[":focus"]).to_have_accessible_name("d3, black, last move")
        board.page.keyboard.press("Tab")
        expect(board[":focus"]).to_have_accessible_name("c3, empty")
        board.page.keyboard.press("ArrowLeft")
        board.expect_position("")
        for typed in ["a1", "F5"]:
            board["#typed"].fill(typed)
            board["#typed"].press("Enter")
            expect(board["#notice"]).to_have_text(re.compile("flips no disc" if typed == "a1" else "^$"))
        board.expect_position("f5")
        board["#typed"].fill("d6")
        board["#typed"].evaluate("field => (field.form.requestSubmit(), field.value += 'c3')")
        board.expect_position("f5d6")
        expect(board["#typed"]).to_have_value("c3")
        check(board.page.evaluate("document.getAnimations().length") == 0, "nothing moves under reduced motion")


def check_layout(board: BoardPage, screen: str, name: str) -> None:
    check(board.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} fits the {screen}")
    if screen == "laptop":
        check(board.page.evaluate("document.documentElement.scrollHeight <= innerHeight"), f"{name} needs no scrolling")
    if screen != "phone":
        expect(board["#board"]).to_be_in_viewport(ratio=1)
    unlabelled = board.page.evaluate(FIND_UNLABELLED)
    check(not unlabelled, f"every control has a name: {unlabelled}")
    if board.env.screenshots:
        board.page.screenshot(path=board.env.screenshots / f"{screen}-{name}.png", full_page=screen == "phone")


def fits_every_screen(env: Environment) -> None:
    schemes: list[Literal["light", "dark"]] = ["light", "dark", "light"]
    for screen, scheme in zip(SCREENS, schemes, strict=True):
        with env.open_board(screen=screen, color_scheme=scheme) as board:
            for title, variant in [("Othello 8×8", "othello"), ("Oware", "oware")]:
                board.new_game(title, "3", clock="300+0")
                check_layout(board, screen, f"{variant}-start")
                board.paste(" ".join(env.beginners_game(variant).split()[:14]))
                for name, shown in zip(TABS, ["#terms", "#lines b", "#graph .first", "#book *", "#left"], strict=True):
                    board.select_tab(name)
                    expect(board[shown].first).to_be_visible()
                    check_layout(board, screen, f"{variant}-{name.lower()}")
            for opener in ["new-game", "show-open", "show-share", "show-rules"]:
                board[f"#{opener}"].click()
                expect(board["dialog[open]"]).to_be_visible()
                check_layout(board, screen, opener)
                board.page.keyboard.press("Escape")


def shows_the_engines_name(env: Environment) -> None:
    with env.open_board(screen="phone") as board:
        for level, clock in [("3", ""), ("10", "1800+0")]:
            board.new_game("Othello 8×8", level, clock=clock)
            name = board[".player bdi"].last
            expect(name).to_have_text(f"Sowflip level {level}")
            is_whole = "one => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight + 1"
            check(name.evaluate(is_whole), f"the name of level {level} is not cut off")


CHECKS = [works_by_keyboard]
SERVER_CHECKS = [fits_every_screen, shows_the_engines_name]
