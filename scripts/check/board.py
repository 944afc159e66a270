#!/usr/bin/env python3
"""Use the board in headless Chromium as a person would: behind `sowflip gui`, or from the folder of web/site.sh."""

import argparse
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Literal, Self

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

PATIENCE = 120_000
NAME = "</script><img src=x onerror=alert(1)>"
# Black must pass after these.
BEFORE_A_PASS = "d3c3b3b2f5a3a1c1"
SCREENS = {"laptop": (1280, 800), "phone": (360, 740), "sideways": (740, 360)}
TABS = ["Play", "Analyse", "Review", "Openings", "Practice"]

# Milliseconds from a click until the board shows its outcome.
TIME_A_CLICK = """(target) => new Promise((resolve) => {
    const started = performance.now();
    const changed = new MutationObserver(() => (changed.disconnect(), resolve(performance.now() - started)));
    changed.observe(document.getElementById("board"), { attributeFilter: ["data-position"] });
    document.querySelector(target).click();
})"""

# Records each value that is ever shown on a place where no move can be made.
WATCH_VALUES = """() => {
    window.strays = [];
    const look = () => strays.push(...document.querySelectorAll(".place:not(.legal) .note:not(:empty)"));
    new MutationObserver(look).observe(document.getElementById("board"), { subtree: true, childList: true, attributes: true });
}"""

UNLABELLED = """() => [...document.querySelectorAll("button, input, select, textarea")]
    .filter((control) => control.checkVisibility() && !control.ariaLabel && !control.labels.length)
    .filter((control) => control.tagName !== "BUTTON" || !control.textContent.trim())
    .map((control) => control.outerHTML)"""


def check(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"failed: {what}")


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
    def tab(self, address: str = "", screen: str = "laptop", **settings: Any) -> Iterator[Tab]:
        """A fresh browser, in which nothing may go wrong or be loaded from elsewhere."""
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
        page.goto(address)
        expect(page.locator("#board .place").first).to_be_visible()
        try:
            yield Tab(page, self)
        except BaseException:
            print(f"The page says: {page.locator('#story').inner_text()} {page.locator('#notice').inner_text()}")
            raise
        check(not troubles, str(troubles))
        context.close()


def plays_the_engine(trial: Trial) -> None:
    with trial.tab(reduced_motion="no-preference") as tab:
        tab.play("f5")
        tab.says("White played .*Your move")
        tab.expect_board("".join(tab.moves()))
        tab.press("Hint")
        expect(tab[".legal .note.best"]).to_have_count(1)
        tab.press("Take back")
        tab.expect_board("")
        tab.press("Turn the board")
        expect(tab[".place"].first).to_have_attribute("data-place", "h8")
        tab.press("Resign")
        tab.says("White wins: Black resigned")

        tab.start("Othello 4×4", "10", side="1")
        while tab["#after-game"].is_hidden():
            choice = tab["#board .legal, #pass:visible, #after-game:visible"].first
            expect(choice).to_be_visible()
            if tab["#after-game"].is_hidden():
                choice.click()
                tab.page.wait_for_timeout(100)
        tab.says(r"(wins|draw), \d+–\d+: (the board is full|neither side can move)")
        tab.expect_board(" ".join(tab.moves()), "othello4")


def plays_every_game(trial: Trial) -> None:
    with trial.tab(reduced_motion="no-preference") as tab:
        for title, variant, move in [
            ("Othello 6×6", "othello6", "c2"),
            ("Othello 10×10", "othello10", "e4"),
            ("Oware", "oware", "F"),
            ("Oware Abapa", "abapa", "B"),
            ("Kalah", "kalah", "A"),
        ]:
            tab.start(title, "2")
            tab.play(move)
            tab.says("(White|North) played .*Your move")
            tab.expect_board(" ".join(tab.moves()), variant)
        tab.start("Kalah", rule_seeds="6", rule_capture="empty")
        tab.play("A")
        tab.says("South played A and moves again")
        tab.expect_board("A", "kalah:seeds=6,capture=empty")
        tab.start("Oware Abapa", rule_slam="avoid")
        tab.press("Rules")
        expect(tab["#rules"]).to_contain_text("only if you have no other move")


def tells_passes_and_endings(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste(BEFORE_A_PASS)
        tab.says("Black has no move, and must pass")
        tab["#pass"].click()
        tab.says("Black had no move, and passed. White to move")
        for start, move, told in [
            ("1-0-0-0-0-4-1-4-2-1-0-0-18-17-S", "F", "captured 5 seeds from d and c"),
            ("1-0-0-0-0-1-1-0-0-0-0-0-23-22-S", "F", "grand slam, so the seeds in a stay"),
            ("0-0-0-0-0-0-1-0-0-0-0-1-23-23-N", "f", "North played f. South to move"),
            ("1-0-0-0-0-0-0-0-0-0-0-1-23-23-N", "f", "North gets 2 seeds. North wins, 25–23: "),
        ]:
            tab.paste(start)
            tab.play(move)
            tab.says(told)


def runs_clocks(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 8×8", "10", clock="60+0")
        tab.play("f5")
        tab.says("Your move")
        expect(tab[".clock"].first).to_have_text(re.compile("0:5"))
        tab.page.clock.install()
        tab.page.reload()
        tab.says("Your move")
        tab.page.clock.fast_forward(61_000)
        tab.says("White wins: Black ran out of time")
        tab.press("Share")
        tab["#format"].select_option("jsonl")
        expect(tab["#exported"]).to_have_value(re.compile('"winner":"white","reason":"time"'))


def analyses_and_keeps_variations(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste("f5d6c3d3c4")
        expect(tab[".legal .note:not(:empty)"]).to_have_count(len(trial.ask("playmoves f5d6c3d3c4", "legal").split()))
        tab.page.evaluate(WATCH_VALUES)
        times = []
        for target in ["#previous", "#next", "#board .legal", "#previous"] * 5:
            expect(tab["#depth"]).to_contain_text("depth")
            times.append(tab.page.evaluate(TIME_A_CLICK, target))
        print(f"  a click during analysis: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
        check(tab.page.evaluate("strays.length") == 0, "no value shows where there is no move")

        tab["#first"].click()
        tab.play("f5", "f6")
        tab["#comment"].fill(NAME)
        # The page is drawn again while the comment is still being typed.
        for first_place in ["h8", "a1"]:
            tab["#turn"].dispatch_event("click")
            expect(tab[".place"].first).to_have_attribute("data-place", first_place)
        expect(tab["#comment"]).to_have_value(NAME)
        tab["#comment"].press("Enter")
        expect(tab[".variation .comment"]).to_have_text(NAME)
        tab.press("Promote")
        expect(tab["#moves > .line > .comment"]).to_have_text(NAME)
        tab.press("Share")
        link = tab["#link"].input_value()
        with tab.page.expect_download() as download:
            tab.press("Download")
        check(re.search(r"(?i)f6.*\(.*d6", download.value.path().read_text(), re.DOTALL), "the file has the variation")
        tab.press("Close")
        tab.press("Delete")
        expect(tab["#moves .comment"]).to_have_count(0)
        tab.page.go_back()
        expect(tab["#moves .comment"]).to_have_text(NAME)
        expect(tab["#moves img"]).to_have_count(0)

        tab.paste("-----OX--XO----- X")
        expect(tab[".note.proven"]).to_have_text(["−10"] * 4)
    with trial.tab(link) as tab:
        tab.expect_board("f5f6")
        expect(tab["#moves .comment"]).to_have_text(NAME)
        expect(tab[".variation"].first).to_be_visible()


def reviews(trial: Trial) -> None:
    with trial.tab() as tab:
        moves = trial.beginners_game("othello6")
        tab.start("Othello 6×6")
        tab.paste(moves)
        tab.choose("Review")
        worst = tab["#worst button"].first
        found = re.match(r"(\d+)\. (\w+)\?.*better is (\w+)", worst.inner_text())
        if not found:
            raise SystemExit("a beginner's game has a mistake")
        before = " ".join(moves.split()[: int(found[1]) - 1])
        worst.click()
        tab.expect_board(before, "othello6")
        expect(tab[f'.legal[data-place="{found[3]}"] .note.best']).to_be_visible()
        expect(tab[f'.legal[data-place="{found[2]}"] .note.played']).to_be_visible()
        tab.page.reload()
        expect(tab["#graph circle"].first).to_be_visible()
        tab.press("Try again from here")
        tab.play(found[3])
        expect(tab[".variation button"].nth(1)).to_be_visible()
        check(tab.moves() == moves.split(), "the game itself is kept")


def explores(trial: Trial) -> None:
    with trial.tab() as tab:
        games = [(NAME, "f5d6c3", "1-0"), ("Bo", "d3c5f6", "0-1"), ("Bo", "f5f6", "1-0")]
        text = "".join(f'[Black "{name}"]\n[Result "{result}"]\n\n{moves}\n\n' for name, moves, result in games)
        tab.drop({"club.pgn": text, "empty.txt": ""})
        expect(tab["#notice"]).to_contain_text("mpty.txt: it is empty")
        expect(tab["#book button"]).to_have_count(4)
        tab.play("f5")
        expect(tab["#played button"]).to_contain_text(["d62 games", "f61 game"])
        tab["#player"].fill("Bo")
        tab["#player"].press("Enter")
        expect(tab["#found"]).to_contain_text("2 of 3 games")
        tab["#found-games button"].last.click()
        tab.expect_board("f5f6")
        expect(tab["#opening"]).to_have_text("Diagonal")

        tab["#show-open"].click()
        tab["#pasted"].fill("f5d6f5")
        tab["#open .primary"].click()
        expect(tab["#open #notice"]).to_contain_text("the square is taken")
        tab.press("Cancel")
        tab.expect_board("f5f6")


def edits(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 4×4")
        tab.choose("Analyse")
        tab.press("Set up a position")
        tab['[data-place="a1"]'].click()
        tab["#movers"].get_by_label("White").check()
        tab.press("Done")
        expect(tab["#editor"]).to_be_hidden()
        expect(tab["#board"]).to_have_attribute("data-position", "X----OX--XO----- O")

        tab.start("Kalah")
        tab.choose("Analyse")
        tab.press("Set up a position")
        tab["#brushes"].get_by_label("Remove one").check()
        tab['[data-place="A"]'].click()
        tab.press("Done")
        expect(tab["#notice"]).to_contain_text("seeds sum to 47, not 48")
        tab['#stores [name="north"]'].fill("1")
        tab.press("Done")
        expect(tab["#editor"]).to_be_hidden()
        expect(tab["#board"]).to_have_attribute("data-position", "3-4-4-4-4-4-4-4-4-4-4-4-0-1-S")


def practises(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.choose("Practice")
        tab.press("New endgame")
        tab.says("can (win|draw)")
        position = str(tab["#board"].get_attribute("data-position"))
        values = json.loads(trial.ask("setoption json on", f"setposition {position}", "solve all"))["moves"]
        tab.play(values[-1]["move"])
        tab.says("throws away the")
        tab.press("Try again")
        expect(tab["#board"]).to_have_attribute("data-position", position)
        tab.play(values[0]["move"])
        tab.says(f"is right. .* can {values[0]['result']}")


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


CHECKS: list[Callable[[Trial], None]] = [
    plays_the_engine,
    plays_every_game,
    tells_passes_and_endings,
    runs_clocks,
    analyses_and_keeps_variations,
    reviews,
    explores,
    edits,
    practises,
    loses_nothing,
    works_by_keyboard,
]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def serving(binary: Path, site: Path | None) -> Iterator[str]:
    if site:
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(site.parent)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    else:
        with Gui(binary, "--port", "0") as gui:
            yield gui.address


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="use this in place of `sowflip gui`")
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="the browser, if it is not on the PATH")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    parser.add_argument("--only", nargs="+", metavar="CHECK")
    arguments = parser.parse_args()
    checks = CHECKS if arguments.site else [*CHECKS, fits_every_screen, outlives_its_server]
    by_name = {each.__name__: each for each in checks}
    expect.set_options(timeout=PATIENCE)
    with serving(arguments.binary.resolve(), arguments.site) as address, sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=arguments.chromium, args=flags)
        for name in arguments.only or by_name:
            by_name[name](Trial(browser, arguments.binary.resolve(), address, arguments.screenshots))
            print(f"The board {name.replace('_', ' ')}.", flush=True)


if __name__ == "__main__":
    main()
