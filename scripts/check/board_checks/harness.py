"""The server, the browser, and what a person does with a page."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, Locator, Page, expect

PATIENCE = 120_000
NAME = "</script><img src=x onerror=alert(1)>"
SCREENS = {"laptop": (1280, 800), "phone": (360, 740), "sideways": (740, 360)}

# Goes through the history, and waits until the page has heard of it.
TRAVEL = "(steps) => new Promise((done) => (addEventListener('popstate', () => done()), history.go(steps)))"

# A game in the format jsonl.
Record = dict[str, Any]


def check(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"failed: {what}")


def check_equal(found: object, wanted: object, what: str) -> None:
    check(found == wanted, f"{what}: {found!r} should be {wanted!r}")


def lines_of(record: Record) -> list[list[str]]:
    """The main line and each variation, from the start."""
    lines = [record["moves"]]
    for variation in record.get("variations", []):
        lines.append(lines[variation["line"]][: variation["ply"]] + variation["moves"])
    return lines


class Gui:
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


class Tab:
    """A page, and what a person does with it."""

    def __init__(self, page: Page, trial: "Trial") -> None:
        self.page, self.trial = page, trial

    def __getitem__(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, tab: str) -> None:
        self.page.get_by_role("tab", name=tab).click()
        expect(self.page.get_by_role("tab", name=tab)).to_have_attribute("aria-selected", "true")

    def play(self, *moves: str) -> None:
        for move in moves:
            place = self[f'#board .legal[data-place="{move}"]']
            expect(place).to_be_visible()
            before = str(self["#board"].get_attribute("data-position"))
            place.click()
            expect(self["#board"]).not_to_have_attribute("data-position", before)

    def start(self, game: str, level: str = "", **choices: str) -> None:
        self.press("New game")
        self.page.get_by_role("radio", name=game, exact=True).check()
        for name, value in {"level": level, "side": "0", "clock": "", **choices}.items():
            self[f'#setup [name="{name.replace("_", "-")}"]'].select_option(value)
        self["#setup"].get_by_role("button", name="Start").click()
        expect(self["#setup"]).to_be_hidden()

    def paste(self, text: str) -> None:
        self["#show-open"].click()
        self["#pasted"].fill(text)
        self["#open .primary"].click()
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

    def expect_board(self, moves: str, variant: str = "othello") -> None:
        """The pieces that are drawn are those of the program's own position after these moves."""
        position = self.trial.ask(f"newgame {variant}", *([f"playmoves {moves}"] if moves else []), "position")
        expect(self["#board"]).to_have_attribute("data-position", position)
        if variant.startswith("othello"):
            discs = self["#board .place"].evaluate_all("all => all.map(one => one.dataset.disc).join('')")
            check(position[:-2] in (discs, discs[::-1]), f"the discs after {moves}")
        else:
            expect(self["#board .count"]).to_have_text(position.split("-")[:14])
            expect(self["#board .seed"]).to_have_count(sum(map(int, position.split("-")[:14])))

    def says(self, text: str) -> None:
        expect(self["#story"]).to_contain_text(re.compile(text, re.DOTALL))

    def step(self, button: str, times: int = 1) -> None:
        for _ in range(times):
            before = str(self["#board"].get_attribute("data-position"))
            self[f"#{button}"].click()
            expect(self["#board"]).not_to_have_attribute("data-position", before)

    def reload(self) -> None:
        self.page.reload()
        expect(self["#board .place"].first).to_be_visible()

    def freeze_time(self) -> None:
        """From now on time passes only when a check says so, and the engine's replies wait for that."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
        self.reload()

    def let_engine_move(self) -> None:
        deadline = time.monotonic() + PATIENCE / 1000
        while "Sowflip is thinking" in self["#advice"].inner_text():
            check(time.monotonic() < deadline, "the engine moves")
            self.page.clock.run_for(50)

    def record(self) -> Record:
        """The game as Share gives it, which is after every change that has been asked for."""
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

    def entry(self) -> str:
        return str(self.page.evaluate("history.state.key"))

    def go_back(self) -> None:
        self.page.evaluate(TRAVEL, -1)

    def go_forward(self) -> None:
        self.page.evaluate(TRAVEL, 1)


class Trial:
    def __init__(self, browser: Browser, binary: Path, address: str, shots: Path | None) -> None:
        self.browser, self.binary, self.address, self.shots = browser, binary, address, shots

    def ask(self, *commands: str) -> str:
        replies = subprocess.check_output([self.binary], input="\n".join(commands), encoding="utf-8").split("\n\n")
        check(not any(reply.startswith("?") for reply in replies), f"{commands}: {replies}")
        return replies[-2].removeprefix("= ")

    def beginners_game(self, variant: str) -> str:
        settings = [f"newgame {variant}", "setoption seed 1", "setoption level 1"]
        commands = "\n".join([*settings, *["genmove"] * 400, "state"])
        said = subprocess.check_output([self.binary], input=commands, encoding="utf-8")
        return " ".join(json.loads(said.rsplit("= ", 1)[1])["moves"])

    @contextmanager
    def tab(self, address: str = "", screen: str = "laptop", kept: str = "", **settings: Any) -> Iterator[Tab]:
        """A fresh browser, in which nothing may go wrong or be loaded from elsewhere. It may have a game `kept`."""
        width, height = SCREENS[screen]
        settings.setdefault("reduced_motion", "reduce")
        context = self.browser.new_context(viewport={"width": width, "height": height}, **settings)
        context.set_default_timeout(PATIENCE)
        address = address or self.address
        origin, troubles = "/".join(address.split("/")[:3]), []
        context.on("weberror", lambda error: troubles.append(str(error.error)))
        context.on("dialog", lambda dialog: troubles.append(dialog.message))
        context.on("request", lambda request: None if origin in request.url else troubles.append(request.url))
        page = context.new_page()
        if kept:
            page.goto(f"{self.address}board/icon.svg")
            page.evaluate("(text) => localStorage.setItem('sowflip.latest', text)", kept)
        page.goto(address)
        expect(page.locator("#board .place").first).to_be_visible()
        try:
            yield Tab(page, self)
        except BaseException:
            print(f"The page says: {page.locator('#story').inner_text()} {page.locator('#notice').inner_text()}")
            raise
        check(not troubles, str(troubles))
        context.close()
