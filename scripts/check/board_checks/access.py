"""The keyboard, labels, and screens of each size."""

import re
from typing import Literal

from playwright.sync_api import expect

from .harness import SCREENS, Tab, Trial, check

TABS = ["Play", "Analyse", "Review", "Openings", "Practice"]

UNLABELLED = """() => [...document.querySelectorAll("button, input, select, textarea")]
    .filter((control) => control.checkVisibility() && !control.ariaLabel && !control.labels.length)
    .filter((control) => control.tagName !== "BUTTON" || !control.textContent.trim())
    .map((control) => control.outerHTML)"""


def works_by_keyboard(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 8×8")
        tab["#show-rules"].focus()
        tab.page.keyboard.press("Tab")
        expect(tab[":focus"]).to_have_accessible_name("d3, empty")
        tab.page.keyboard.press("Enter")
        tab.expect_board("d3")
        expect(tab[":focus"]).to_have_accessible_name("d3, black, last move")
        tab.page.keyboard.press("ArrowLeft")
        tab.expect_board("")
        for typed in ["a1", "F5"]:
            tab["#typed"].fill(typed)
            tab["#typed"].press("Enter")
            expect(tab["#notice"]).to_have_text(re.compile("flips no disc" if typed == "a1" else "^$"))
        tab.expect_board("f5")
        tab["#typed"].fill("d6")
        tab["#typed"].evaluate("field => (field.form.requestSubmit(), field.value += 'c3')")
        tab.expect_board("f5d6")
        expect(tab["#typed"]).to_have_value("c3")
        check(tab.page.evaluate("document.getAnimations().length") == 0, "nothing moves under reduced motion")


def fits(tab: Tab, screen: str, name: str) -> None:
    check(tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} fits the {screen}")
    if screen == "laptop":
        check(tab.page.evaluate("document.documentElement.scrollHeight <= innerHeight"), f"{name} needs no scrolling")
    if screen != "phone":
        expect(tab["#board"]).to_be_in_viewport(ratio=1)
    unlabelled = tab.page.evaluate(UNLABELLED)
    check(not unlabelled, f"every control has a name: {unlabelled}")
    if tab.trial.shots:
        tab.page.screenshot(path=tab.trial.shots / f"{screen}-{name}.png", full_page=screen == "phone")


def fits_every_screen(trial: Trial) -> None:
    schemes: list[Literal["light", "dark"]] = ["light", "dark", "light"]
    for screen, scheme in zip(SCREENS, schemes, strict=True):
        with trial.tab(screen=screen, color_scheme=scheme) as tab:
            for title, variant in [("Othello 8×8", "othello"), ("Oware", "oware")]:
                tab.start(title, "3", clock="300+0")
                fits(tab, screen, f"{variant}-start")
                tab.paste(" ".join(trial.beginners_game(variant).split()[:14]))
                for name, shown in zip(TABS, ["#hint", "#lines b", "#graph .first", "#book *", "#left"], strict=True):
                    tab.choose(name)
                    expect(tab[shown].first).to_be_visible()
                    fits(tab, screen, f"{variant}-{name.lower()}")
            for opener in ["new-game", "show-open", "show-share", "show-rules"]:
                tab[f"#{opener}"].click()
                expect(tab["dialog[open]"]).to_be_visible()
                fits(tab, screen, opener)
                tab.page.keyboard.press("Escape")


def shows_the_engines_name(trial: Trial) -> None:
    with trial.tab(screen="phone") as tab:
        for level, clock in [("3", ""), ("10", "1800+0")]:
            tab.start("Othello 8×8", level, clock=clock)
            name = tab[".player bdi"].last
            expect(name).to_have_text(f"Sowflip level {level}")
            is_whole = "one => one.scrollWidth <= one.clientWidth && one.scrollHeight <= one.clientHeight + 1"
            check(name.evaluate(is_whole), f"the name of level {level} is not cut off")


CHECKS = [works_by_keyboard]
SERVER_CHECKS = [fits_every_screen, shows_the_engines_name]
