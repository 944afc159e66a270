"""What the checks share: the server, the browser, and a page object for the board."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, Locator, Page, expect

from .static_host import StaticHost

TIMEOUT_MS = 120_000
# The page must show this as text, and never run it.
HTML_INJECTION = "</script><img src=x onerror=alert(1)>"
SCREENS = {"laptop": (1280, 800), "phone": (360, 640), "sideways": (740, 360)}

# Moves through the browser's history, and waits for the popstate event.
HISTORY_GO = "(steps) => new Promise((done) => (addEventListener('popstate', () => done()), history.go(steps)))"

# A game in the format jsonl.
Record = dict[str, Any]


def check(condition: object, description: str) -> None:
    if not condition:
        raise SystemExit(f"failed: {description}")


def check_equal(found: object, wanted: object, description: str) -> None:
    check(found == wanted, f"{description}: {found!r} should be {wanted!r}")


def lines_of(record: Record) -> list[list[str]]:
    """The main line and each variation, from the start."""
    lines = [record["moves"]]
    for variation in record.get("variations", []):
        lines.append(lines[variation["line"]][: variation["ply"]] + variation["moves"])
    return lines


class GuiServer:
    """A running `sowflip gui`."""

    def __init__(self, binary: Path, *arguments: str) -> None:
        command = [str(binary), "gui", "--no-open", *arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.address = self.process.stdout.readline().strip() if self.process.stdout else ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()


@contextmanager
def serving(binary: Path, site: Path | None) -> Iterator[str]:
    """Serve the board, from the folder of a static site or else by `sowflip gui`, and yield its URL."""
    with StaticHost(site) if site else GuiServer(binary, "--port", "0") as server:
        yield server.address


def ask_engine(binary: Path, *commands: str) -> str:
    """Send commands to a new native engine, and return its last reply."""
    replies = subprocess.check_output([binary], input="\n".join(commands), encoding="utf-8").split("\n\n")
    check(not any(reply.startswith("?") for reply in replies), f"{commands}: {replies}")
    return replies[-2].removeprefix("= ")


class BoardPage:
    """A page object for the board. Its methods act as a user would, and wait for the page to respond."""

    def __init__(self, page: Page, env: "Environment") -> None:
        self.page = page
        self.env = env

    def __getitem__(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def click_button(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def select_tab(self, name: str) -> None:
        self.page.get_by_role("tab", name=name).click()
        expect(self.page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")

    def play(self, *moves: str) -> None:
        for move in moves:
            place = self[f'#board .legal[data-place="{move}"]']
            expect(place).to_be_visible()
            before = str(self["#board"].get_attribute("data-position"))
            place.click()
            expect(self["#board"]).not_to_have_attribute("data-position", before)

    def new_game(self, game: str, level: str = "", **choices: str) -> None:
        self.click_button("New game")
        self.page.get_by_role("radio", name=game, exact=True).check()
        for name, value in {"level": level and f"level {level}", "side": "0", "clock": "", **choices}.items():
            self[f'#setup [name="{name.replace("_", "-")}"]'].select_option(value)
        self["#setup"].get_by_role("button", name="Start").click()
        expect(self["#setup"]).to_be_hidden()

    def paste(self, text: str) -> None:
        self["#show-open"].click()
        self["#pasted"].fill(text)
        self["#open .primary"].click()
        # A text that could be either Oware is taken for the plain one.
        expect(self["#question[open], #open:not([open])"]).to_be_attached()
        if self["#question"].is_visible():
            self["#answers button"].first.click()
        expect(self["#open"]).to_be_hidden()

    def drop(self, files: dict[str, str]) -> None:
        script = """(files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }"""
        self.page.evaluate(script, files)

    def moves(self) -> list[str]:
        labels = self["#moves > .line > button[aria-label]"].evaluate_all("all => all.map(one => one.ariaLabel)")
        return [label.split(",")[0].split()[-1] for label in labels]

    def expect_position(self, moves: str, variant: str = "othello") -> None:
        """Check that the board shows the position that the native engine reaches after these moves."""
        position = self.env.ask_engine(f"newgame {variant}", *([f"playmoves {moves}"] if moves else []), "position")
        expect(self["#board"]).to_have_attribute("data-position", position)
        if variant.startswith("othello"):
            discs = self["#board .place"].evaluate_all("all => all.map(one => one.dataset.disc).join('')")
            check(position[:-2] in (discs, discs[::-1]), f"the discs after {moves}")
        else:
            expect(self["#board .count"]).to_have_text(position.split("-")[:14])
            expect(self["#board .seed"]).to_have_count(sum(map(int, position.split("-")[:14])))

    def expect_status(self, pattern: str) -> None:
        expect(self["#story"]).to_contain_text(re.compile(pattern, re.DOTALL))

    def step(self, button: str, times: int = 1) -> None:
        for _ in range(times):
            before = str(self["#board"].get_attribute("data-position"))
            self[f"#{button}"].click()
            expect(self["#board"]).not_to_have_attribute("data-position", before)

    def reload(self) -> None:
        self.page.reload()
        expect(self["#board .place"].first).to_be_visible()

    def freeze_time(self) -> None:
        """Stop the page's timers. The engine's moves are then played only once a check advances the time."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.reload()

    def let_engine_move(self) -> None:
        deadline = time.monotonic() + TIMEOUT_MS / 1000
        while "Sowflip is thinking" in self["#advice"].inner_text():
            check(time.monotonic() < deadline, "the engine moves")
            self.page.clock.run_for(50)

    def record(self) -> Record:
        """Export the game through the Share dialog, which waits for all pending changes."""
        self["#show-share"].click()
        self["#format"].select_option("jsonl")
        expect(self["#exported"]).to_have_value(re.compile(r"^\{"))
        record: Record = json.loads(self["#exported"].input_value())
        self.page.keyboard.press("Escape")
        return record

    def link(self) -> str:
        self["#show-share"].click()
        expect(self["#share"]).to_be_visible()
        link = self["#link"].input_value()
        self.page.keyboard.press("Escape")
        return link

    def history_key(self) -> str:
        return str(self.page.evaluate("history.state.key"))

    def go_back(self) -> None:
        self.page.evaluate(HISTORY_GO, -1)

    def go_forward(self) -> None:
        self.page.evaluate(HISTORY_GO, 1)


class Environment:
    """What each check is given: the browser, the native engine, and the URL of the board."""

    def __init__(
        self, browser: Browser, binary: Path, address: str, screenshots: Path | None, site: Path | None = None
    ) -> None:
        self.browser = browser
        self.binary = binary
        self.address = address
        self.screenshots = screenshots
        self.site = site

    def ask_engine(self, *commands: str) -> str:
        return ask_engine(self.binary, *commands)

    def beginners_game(self, variant: str) -> str:
        """Return the moves of a game that level 1 plays against itself."""
        settings = [f"newgame {variant}", "setoption seed 1", "setoption level 1"]
        commands = "\n".join([*settings, *["genmove"] * 400, "state"])
        output = subprocess.check_output([self.binary], input=commands, encoding="utf-8")
        return " ".join(json.loads(output.rsplit("= ", 1)[1])["moves"])

    @contextmanager
    def open_board(
        self, address: str = "", screen: str = "laptop", saved_game: str = "", **settings: Any
    ) -> Iterator[BoardPage]:
        """Open the board in a fresh browser context, with `saved_game` in its storage if that is given.

        The check fails if the page throws an error, opens an alert, or sends a request to another origin.
        """
        width, height = SCREENS[screen]
        settings.setdefault("reduced_motion", "reduce")
        # Installing the static site takes time, and has its own checks.
        settings.setdefault("service_workers", "block")
        context = self.browser.new_context(viewport={"width": width, "height": height}, **settings)
        context.set_default_timeout(TIMEOUT_MS)
        address = address or self.address
        origin = "/".join(address.split("/")[:3])
        errors: list[str] = []
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("dialog", lambda dialog: errors.append(dialog.message))
        context.on("request", lambda request: None if origin in request.url else errors.append(request.url))
        page = context.new_page()
        if saved_game:
            page.goto(f"{self.address}board/icon.svg")
            page.evaluate("(text) => localStorage.setItem('sowflip.latest', text)", saved_game)
        page.goto(address)
        expect(page.locator("#board .place").first).to_be_visible()
        try:
            yield BoardPage(page, self)
        except BaseException:
            print(f"The page says: {page.locator('#story').inner_text()} {page.locator('#notice').inner_text()}")
            raise
        check(not errors, str(errors))
        context.close()
