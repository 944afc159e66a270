#!/usr/bin/env python3
"""Do the board's main jobs in Firefox and WebKit, which board.py cannot drive.

It needs Selenium and Pillow. Firefox needs geckodriver. WebKit needs WebKitWebDriver and a display, as from xvfb-run.
"""

import argparse
import io
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from board_checks.harness import TIMEOUT_MS, GuiServer, ask_engine, check, check_equal, serving
from board_checks.static_host import StaticHost
from PIL import Image, ImageChops, ImageGrab, ImageStat
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

# The page renders again after every change, so these only mean "not yet".
NOT_YET = (
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.ElementClickInterceptedException,
)
MOVES = "#moves button[aria-label]"
IS_INSTALLED = "return navigator.serviceWorker.controller !== null"
ADD_FRAME = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
    const frame = document.body.appendChild(document.createElement("div"));
    frame.style.cssText = `position: fixed; z-index: 99; outline: 2px solid magenta;
        left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    return frame;"""
OPENINGS = {"othello": "f5d6c3d3", "oware": "AbCd"}


def find_program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise SystemExit(f"{names[0]} is not on the PATH")


def start_firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox", "firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(find_program("geckodriver")))


def start_webkit() -> WebDriver:
    # Without compositing WebKit has no 3D transforms, as on a machine without a graphics driver.
    environment = {**os.environ, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS = {"firefox": start_firefox, "webkit": start_webkit}


class Board:
    """A page object for the board. Its methods wait for the page."""

    def __init__(self, driver: WebDriver, binary: Path, address: str) -> None:
        self.driver = driver
        self.binary = binary
        self.address = address

    def wait(self, description: str, condition: Callable[[], object]) -> None:
        try:
            WebDriverWait(self.driver, TIMEOUT_MS / 1000, 0.05, NOT_YET).until(lambda _: condition())
        except exceptions.TimeoutException:
            raise SystemExit(f"failed: {description}. The page says: {self.text('#story, #notice')}") from None

    def find(self, selector: str) -> WebElement:
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def count(self, selector: str) -> int:
        return len(self.driver.find_elements(By.CSS_SELECTOR, selector))

    def text(self, selector: str) -> str:
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent).join(' ')"
        return str(self.driver.execute_script(script, selector))

    def expect_text(self, selector: str, pattern: str) -> None:
        self.wait(f"{selector} has {pattern}", lambda: re.search(pattern, self.text(selector)))

    def expect_visible(self, selector: str) -> None:
        self.wait(f"{selector} is visible", lambda: self.find(selector).is_displayed())

    def click(self, selector: str) -> None:
        def attempt() -> bool:
            self.find(selector).click()
            return True

        self.wait(f"a click on {selector}", attempt)

    def position(self) -> str | None:
        return self.find("#board").get_dom_attribute("data-position")

    def expect_position(self, variant: str, moves: str) -> None:
        wanted = ask_engine(self.binary, f"newgame {variant}", *([f"playmoves {moves}"] if moves else []), "position")
        self.wait(f"the position after {moves}", lambda: self.position() == wanted)

    def open(self, link: str) -> None:
        self.driver.get("about:blank")
        self.driver.get(link)
        self.expect_visible("#board .place")

    def open_game(self, variant: str, moves: str) -> None:
        self.open(f"{self.address}#variant={variant}&game={moves}")
        self.expect_position(variant, moves)

    def screenshot(self) -> Image.Image:
        # Without compositing, WebKit's driver never answers a request for a screenshot.
        if isinstance(self.driver, webdriver.WebKitGTK):
            return ImageGrab.grab().convert("RGB")
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def find_frame(self) -> tuple[int, int, int, int] | None:
        red, green, blue = self.screenshot().split()
        return ImageChops.subtract(ImageChops.darker(red, blue), green, offset=-250).getbbox()

    def picture(self, selector: str) -> Image.Image:
        """The middle of an element, in shades of grey. A frame shows where it is, and that the screen is up to date."""
        frame = self.driver.execute_script(ADD_FRAME, self.find(selector))
        self.wait("the frame is drawn", self.find_frame)
        image = self.screenshot().crop(self.find_frame()).convert("L")
        self.driver.execute_script("arguments[0].remove()", frame)
        self.wait("the frame is gone", lambda: not self.find_frame())
        return image.crop((image.width * 0.35, image.height * 0.35, image.width * 0.65, image.height * 0.65))


def plays_and_reloads(board: Board, variant: str) -> None:
    board.click("#new-game")
    board.click(f"#setup label:has([value={variant}])")
    board.click("#setup [name=level] [value='level 1']")
    board.click("#setup .primary")
    board.wait("the dialog closes", lambda: not board.find("#setup").is_displayed())
    board.expect_position(variant, "")
    board.click("#board .legal")
    board.wait("the engine replies", lambda: board.count(MOVES) == 2 and board.count("#board .legal"))
    position = board.position()
    board.driver.refresh()
    board.wait("the game is back", lambda: board.position() == position)
    board.click("#board .legal")
    board.wait("the game goes on", lambda: board.count(MOVES) == 4)


def opens_a_file_and_analyses(board: Board, variant: str) -> None:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        moves = OPENINGS[variant]
        file.write(json.loads(ask_engine(board.binary, f"newgame {variant}", f"playmoves {moves}", "export jsonl")))
        file.flush()
        board.find("#files").send_keys(file.name)
        board.expect_position(variant, moves)
    board.click("#tab-analyse")
    board.expect_text("#board .legal .note", r"\d")
    board.expect_text("#lines", r"\d")


def reviews(board: Board, variant: str) -> None:
    board.click("#tab-review")
    board.expect_visible("#graph")
    board.expect_text("#totals", {"othello": "Black", "oware": "South"}[variant])


def shares_a_link(board: Board, variant: str) -> None:
    """A comment makes the link use the browser's compression."""
    board.click("#tab-analyse")
    board.expect_visible("#comment")
    board.find("#comment").send_keys("Well played", Keys.TAB)
    board.expect_text("#moves", "Well played")
    board.click("#show-share")
    board.expect_visible("#link")
    link = str(board.find("#link").get_property("value"))
    board.open_game("kalah", "C")
    board.open(link)
    board.expect_position(variant, OPENINGS[variant])
    board.expect_text("#moves", "Well played")


def practises(board: Board, variant: str) -> None:
    board.click("#tab-practice")
    board.click("#new-endgame")
    board.expect_text("#feedback", "can win|can draw|is lost")
    question = board.text("#feedback-title")
    board.click("#board .legal")
    board.wait("a verdict", lambda: board.text("#feedback-title") not in (question, "Checking your move…"))


def draws_discs_in_their_colours(board: Board) -> None:
    board.open_game("othello", "f5")
    board.click("#tab-play")
    for square, is_black in [("e5", True), ("f5", True), ("d4", False)]:
        brightness = ImageStat.Stat(board.picture(f"#board [data-place={square}]")).mean[0]
        check(
            brightness < 90 if is_black else brightness > 180, f"the disc on {square} has the brightness {brightness}"
        )


def draws_nothing_over_a_value(board: Board) -> None:
    """A value must look the same without the mark of a legal move. On the smallest board the values soon settle."""
    board.open_game("othello4", "a2")
    board.expect_text("#depth", "proven")
    square = f"#board [data-place={board.find('#board .legal').get_dom_attribute('data-place')}]"
    marked = board.picture(f"{square} .note")
    board.driver.execute_script("arguments[0].classList.remove('legal')", board.find(square))
    check(ImageStat.Stat(marked).stddev[0] > 10, "the value is drawn")
    difference = ImageStat.Stat(ImageChops.difference(marked, board.picture(f"{square} .note"))).mean[0]
    check(difference < 2, f"the mark of a legal move changes its value's pixels by {difference:.0f}")


def opens_no_socket_while_the_server_is_down(board: Board) -> None:
    """Each WebSocket that fails makes Firefox delay the next one for longer."""
    count_requests = """window.counts = { fetch: 0, WebSocket: 0 };
        for (const [name, trap] of [["fetch", "apply"], ["WebSocket", "construct"]]) {
            window[name] = new Proxy(window[name], { [trap]: (...all) => (counts[name]++, Reflect[trap](...all)) });
        }"""
    with GuiServer(board.binary, "--port", "0") as first:
        board.open(f"{first.address}#v2/othello/f5/1")
        board.click("#tab-play")
        board.driver.execute_script(count_requests)
    board.expect_text("#notice", "not running")
    board.wait("three attempts", lambda: board.driver.execute_script("return counts.fetch + counts.WebSocket > 2"))
    check_equal(board.driver.execute_script("return counts.WebSocket"), 0, "the sockets")
    with GuiServer(board.binary, "--port", str(urlsplit(first.address).port)) as second:
        old_tab = board.driver.current_window_handle
        board.driver.switch_to.new_window("tab")
        board.open(second.address)
        board.driver.close()
        board.driver.switch_to.window(old_tab)
        board.wait("the notice goes", lambda: not board.text("#notice"))
        board.click("#first")
        board.expect_position("othello", "")


def works_offline(board: Board, site: Path) -> None:
    with StaticHost(site) as host:
        board.open(f"{host.address}#v2/kalah/C/1")
        board.expect_text("#board .legal .note", r"\d")
        board.wait("the site is installed", lambda: board.driver.execute_script(IS_INSTALLED))
    # The query keeps the page from coming out of the browser's own cache.
    board.open(f"{host.address}?offline#v2/kalah/CD/2")
    board.expect_position("kalah", "CD")
    board.expect_text("#board .legal .note", r"\d")


def check_browser(name: str, board: Board, site: Path | None) -> None:
    def do(job: Callable[..., None], *arguments: object) -> None:
        job(board, *arguments)
        print(f"In {name}, the board {job.__name__.replace('_', ' ')}", *arguments, flush=True)

    board.driver.set_window_size(1280, 900)
    board.open(board.address)
    for variant in OPENINGS:
        for job in [plays_and_reloads, opens_a_file_and_analyses, reviews, shares_a_link, practises]:
            do(job, variant)
    if site:
        do(works_offline, site)
    else:
        do(opens_no_socket_while_the_server_is_down)
    do(draws_discs_in_their_colours)
    do(draws_nothing_over_a_value)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("browsers", nargs="+", choices=BROWSERS)
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="use this in place of `sowflip gui`")
    arguments = parser.parse_args()
    binary = arguments.binary.resolve()
    for name in arguments.browsers:
        with serving(binary, arguments.site) as address, BROWSERS[name]() as driver:
            check_browser(name, Board(driver, binary, address), arguments.site)


if __name__ == "__main__":
    main()
