#!/usr/bin/env python3
"""Try the pages of review and report in headless Chromium, on a laptop and on a phone."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, expect, sync_playwright

NAME = "</script><img src=x onerror=alert(1)>"
COMMENT = "<!--<script> &amp; <b>not bold</b>"
SCREENS = {"laptop": (1280, 800), "low laptop": (1366, 625), "phone": (360, 640), "sideways": (740, 360)}
ENGINE_KEYS = ["depth=1", "option.hash=1"]


def check(condition: bool, what: str) -> None:
    if not condition:
        raise SystemExit(f"failed: {what}")


class Sowflip:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary.resolve(), folder

    def run(self, *arguments: str, stdin: str = "") -> str:
        command = [str(self.binary), *arguments]
        done = subprocess.run(command, input=stdin, cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        check(done.returncode == 0, f"{arguments}: {done.stderr}")
        return done.stdout

    def games(self, folder: str) -> list[Any]:
        games = [json.loads(line) for line in (self.folder / folder / "games.jsonl").read_text("utf-8").splitlines()]
        return sorted(games, key=lambda game: int(game["id"]))

    def expect_board(self, page: Page, game: Any, plies: int) -> None:
        """Check that the page draws the engine's own position after `plies` moves."""
        commands = [f"newgame {game['variant']}", *(f"play {move}" for move in game["moves"][:plies]), "position"]
        position = self.run(stdin="\n".join(commands)).rsplit("= ", 1)[1].strip()
        expect(page.locator("#board")).to_have_attribute("data-position", position)
        if game["variant"].startswith("othello"):
            drawn = page.eval_on_selector_all("#board .place", "all => all.map(one => one.dataset.disc).join('')")
            check(drawn == position[:-2], "the discs")
        else:
            expect(page.locator("#board .count")).to_have_text(position.split("-")[:14])
            expect(page.locator("#board .seed")).to_have_count(sum(map(int, position.split("-")[:14])))
        is_over = plies == len(game["moves"])
        expect(page.locator("#status")).to_contain_text(re.compile("(wins|draw).*: " if is_over else "to move"))


def check_stepping(sowflip: Sowflip, page: Page, game: Any) -> None:
    end = len(game["moves"])
    sowflip.expect_board(page, game, 0)
    for key, plies in [("ArrowLeft", 0), ("ArrowRight", 1), ("End", end), ("ArrowRight", end), ("Home", 0)]:
        page.keyboard.press(key)
        sowflip.expect_board(page, game, plies)
    clicks = [("#last", end), ("#previous", end - 1), ("#first", 0), ("#next", 1), ("#board", 2)]
    for target, plies in [*clicks, ("#moves button >> nth=6", 7)]:
        page.click(target)
        sowflip.expect_board(page, game, plies)
    page.reload()
    sowflip.expect_board(page, game, 7)
    page.goto("about:blank")
    page.go_back()
    sowflip.expect_board(page, game, 7)


def check_whole_rows(page: Page) -> None:
    is_cut = """list => [...list.children].some(item => {
        const [box, { top, bottom }] = [item.getBoundingClientRect(), list.getBoundingClientRect()];
        return [top, bottom].some(edge => box.top + 1 < edge && edge < box.bottom - 1);
    })"""
    check(not page.eval_on_selector("#moves", is_cut), "no row of moves is cut")


def check_review(sowflip: Sowflip, page: Page, game: Any, review: Any) -> None:
    width, height = page.evaluate("[innerWidth, innerHeight]")
    if width > height:
        for part in ["#board", "#status", "#verdict", *["#moves"] * (height > 600)]:
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    check_stepping(sowflip, page, game)
    page.click("#moves button >> nth=0")
    expect(page.locator("#comment")).to_have_text(COMMENT)
    marked = [move for move in review["moves"] if move["mark"]]
    check(bool(marked), "a beginner's game has a mistake")
    expect(page.locator("#graph circle")).to_have_count(len(marked))
    expect(page.locator("#moves .mistake, #moves .blunder")).to_have_count(len(marked))
    expect(page.locator("#turning-points button")).to_have_count(len(review["turning_points"]))
    page.locator("#graph").click(position={"x": 1, "y": 50})
    sowflip.expect_board(page, game, 0)

    page.click("#mistake")
    choice = next((move for move in marked if move["number"] > 1), marked[0])
    sowflip.expect_board(page, game, choice["number"] - 1)
    expect(page.locator("#verdict")).to_contain_text(f"Better is {choice['best']}")
    expect(page.locator(f'[data-place="{choice["best"]}"] .best')).to_be_visible()
    explained = next(move for move in marked if any(reason["places"] for reason in move["reasons"]))
    page.evaluate("ply => location.hash = `move=${ply}`", explained["number"] - 1)
    expect(page.locator("#verdict")).to_contain_text(explained["reasons"][0]["text"])
    drawn = page.eval_on_selector_all("#board .concerned", "all => all.map(one => one.dataset.place)")
    check(set(drawn) == {place for reason in explained["reasons"] for place in reason["places"]}, "the marked places")
    fatal = [move for move in marked if move["exact"] and move["value"] < 0 <= move["best_value"]]
    worst = max(fatal or review["moves"], key=lambda move: float(move["loss"]))
    expect(page.locator("#worst li").first).to_contain_text(f"{worst['number']}. {worst['move']}")
    page.locator("#worst button").last.click()
    for part in ["#board", "#verdict"]:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.click("#last")
    check_whole_rows(page)
    expect(page.locator("#moves .loss")).to_have_count(sum(move["loss"] >= 0.05 for move in review["moves"]))


def check_player(sowflip: Sowflip, page: Page, games: list[Any]) -> None:
    expect(page.locator("h1")).to_have_text(NAME)
    titles = ["Loss by phase", "Commonest reasons", "Loss by opening", "Mistakes made more than once", "Games"]
    expect(page.locator("h2")).to_contain_text(titles)
    expect(page.locator("#games option")).to_have_count(len(games))
    link = page.locator(".bars button").last
    number, move = map(int, re.findall(r"\d+", link.inner_text()))
    game = games[number - 1]
    link.click()
    sowflip.expect_board(page, game, move - 1)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    page.click("#first")
    check_stepping(sowflip, page, game)
    page.click("#mistake")
    expect(page.locator(".player.to-move bdi")).to_have_text(NAME)


def check_report(sowflip: Sowflip, page: Page, games: list[Any], titles: list[str]) -> None:
    expect(page.locator("h2")).to_contain_text(titles)
    expect(page.get_by_role("cell", name=NAME, exact=True).first).to_be_visible()
    expect(page.locator("#games option")).to_have_count(len(games))
    index = max(index for index, game in enumerate(games) if NAME in game["players"])
    page.select_option("#games", index=index)
    check_stepping(sowflip, page, games[index])
    expect(page.locator("#games")).to_have_js_property("selectedIndex", index)
    check_plots(sowflip, page, games[index])


def check_plots(sowflip: Sowflip, page: Page, game: Any) -> None:
    """Each figure that an engine reported is a point of its plot, and a click goes to that part of the game."""
    for index, name in enumerate(["values", "depths", "nodes", "seconds"]):
        lines = page.locator("#plots svg").nth(index).locator("polyline").all()
        points = sum(len(str(line.get_attribute("points")).split()) for line in lines)
        reported = sum(isinstance(figure, int | float) for figure in game["thinking"][name])
        check(points == reported > 0, f"the plot of {name}")
        area = page.locator("#plots .area").nth(index)
        ply = len(game["moves"]) * (index + 1) // 5
        x = area.evaluate("area => area.getBoundingClientRect().width") * ply / len(game["moves"])
        area.click(position={"x": x, "y": 5}, force=True)
        expect(page).to_have_url(re.compile(f"move={ply}$"))
    check_whole_rows(page)


def check_links(sowflip: Sowflip, browser: Browser, shots: Path | None) -> None:
    """Two matches have the same ids. A link and Back each find the right game, and a wrong link says so."""
    builds = [f"an-engine-with-a-very-long-name-and-the-build-{build}" for build in ("one", "two")]
    for seed, (folder, names) in enumerate([("first", builds), ("second", [NAME, "Ann"])]):
        engines = [word for name in names for word in ("--engine", f"name={name}")]
        flags = ["--variant", "oware:slam=spare", "--games", "2", "--seed", str(seed), "--out", folder]
        sowflip.run("match", *flags, "--each", *ENGINE_KEYS, *engines)
    sowflip.run("report", "first", "second", "--html", "both.html")
    first, second = sowflip.games("first")[1], sowflip.games("second")[1]
    check(first["moves"][:9] != second["moves"][:9], "the matches differ")

    def follow_links(page: Page) -> None:
        expect(page.locator("header")).to_contain_text("Oware (a grand slam spares one pit)")
        page.evaluate("location.hash = 'id=99'")
        expect(page.locator("#missing")).to_contain_text("no game 99")
        expect(page.locator("#board")).to_be_hidden()
        page.evaluate("location.hash = 'id=1&move=9'")
        page.reload()
        sowflip.expect_board(page, first, 9)
        expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
        for ending in ("one", "two"):
            expect(page.locator("#players").get_by_text(ending, exact=True)).to_be_in_viewport(ratio=1)
        south, north = page.eval_on_selector_all(".score", "all => all.map(one => one.getBoundingClientRect().x)")
        check(north < south, "each score is on the side of its store")
        page.select_option("#games", index=3)
        page.click("#moves button >> nth=8")
        page.go_back()
        sowflip.expect_board(page, first, 9)
        page.go_forward()
        page.reload()
        sowflip.expect_board(page, second, 9)

    visit(browser, sowflip.folder / "both.html", shots, follow_links)


def check_lost_game(sowflip: Sowflip, browser: Browser, shots: Path | None) -> None:
    """White wins on 4×4 with best play, but not after answering a2 with a3."""
    game = f'[Variant "othello4"] [Black "{NAME}"] a2 a3'
    sowflip.run("review", "-", "--html", "lost.html", stdin=game)

    def read_verdict(page: Page) -> None:
        expect(page.locator("#worst")).to_contain_text("White loses the game")
        page.click("#worst button")
        expect(page.locator("#board .proven")).to_have_count(2)
        expect(page.locator("#key")).to_contain_text("proven")
        page.click("#next")
        expect(page.locator("#verdict")).to_contain_text("proven) loses the game.")

    visit(browser, sowflip.folder / "lost.html", shots, read_verdict)


def check_sprt(sowflip: Sowflip, browser: Browser, shots: Path | None) -> None:
    engines = ["--engine", f"name={NAME}", "--engine", "option.level=1"]
    sowflip.run("match", "--games", "20", "--sprt", "--out", "sprt", "--each", *ENGINE_KEYS, *engines)
    sowflip.run("report", "sprt", "--html", "sprt.html")

    def check_llr_plot(page: Page) -> None:
        check(len(str(page.locator("#course polyline").get_attribute("points")).split()) == 11, "a point for each pair")

    visit(browser, sowflip.folder / "sprt.html", shots, check_llr_plot)


def visit(browser: Browser, file: Path, shots: Path | None, checks: Callable[[Page], None]) -> None:
    for screen, (width, height) in SCREENS.items():
        check_on(browser.new_page(viewport={"width": width, "height": height}), file, checks, shots, screen)
    print(f"{file.name}: works on {', '.join(SCREENS)}")


def check_on(page: Page, file: Path, checks: Callable[[Page], None], shots: Path | None, screen: str) -> None:
    events: list[str] = []
    page.on("console", lambda message: events.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: events.append(f"error: {error}"))
    page.on("request", lambda request: events.append(request.url.partition("#")[0]))
    page.add_init_script("window.alert = () => console.log('an alert was raised')")
    page.goto(file.as_uri())
    checks(page)
    check(NAME in page.locator("#players bdi").all_inner_texts(), "the name is shown as written")
    expect(page.locator("img")).to_have_count(0)
    check(page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"the page fits the {screen}")
    is_cut = "all => all.some(table => table.scrollWidth > table.clientWidth)"
    check(not page.eval_on_selector_all(".scroll", is_cut), f"no table is cut on the {screen}")
    check(set(events) == {file.as_uri()}, f"nothing but the page is loaded or logged: {events}")
    if shots:
        page.evaluate("scrollTo(0, 0)")
        page.screenshot(path=shots / f"{file.stem}-{screen}.png", full_page=screen == "phone")
    page.close()


def check_variant(sowflip: Sowflip, browser: Browser, shots: Path | None, variant: str) -> None:
    engines = ["--engine", f"name={NAME}", "option.level=1", "--engine", "name=Ann", "--engine", "name=Bo", "depth=2"]
    sowflip.run("match", "--variant", variant, "--games", "8", "--out", variant, "--each", *ENGINE_KEYS, *engines)
    games = sowflip.games(variant)
    game = next(game for game in games if NAME in game["players"]) | {"comments": [[1, COMMENT]]}
    flags = ["--set", "depth=5", "--exact", "10", "--json", "--html", f"review-{variant}.html"]
    review = json.loads(sowflip.run("review", "-", *flags, stdin=json.dumps(game)))
    visit(browser, sowflip.folder / flags[-1], shots, lambda page: check_review(sowflip, page, game, review))

    # Every game is there twice, so that every mistake is repeated.
    own = [game for game in games if NAME in game["players"]][:2] * 2
    flags = ["--set", "depth=5", "--exact", "10", "--player", NAME, "--html", f"player-{variant}.html"]
    sowflip.run("review", "-", *flags, stdin="\n".join(map(json.dumps, own)))
    visit(browser, sowflip.folder / flags[-1], shots, lambda page: check_player(sowflip, page, own))

    file, titles = sowflip.folder / f"match-{variant}.html", ["Standings", "Cross table", "Ratings", "Elo", "Games"]
    sowflip.run("report", variant, "--html", file.name)
    visit(browser, file, shots, lambda page: check_report(sowflip, page, games, titles))


def check_event(sowflip: Sowflip, browser: Browser, shots: Path | None) -> None:
    players = "".join(f"[[player]]\nname = '{name}'\ndepth = {depth}\n" for name, depth in [(NAME, 2), ("Ann", 1)])
    (sowflip.folder / "event.toml").write_text(players)
    sowflip.run("event", "event.toml")
    sowflip.run("report", "event.toml", "--html", "event.html")
    games, titles = sowflip.games("event.games"), ["Final", "Pool", "Cross table", "Elo", "Games"]
    check("<option>final, id" in (sowflip.folder / "event.html").read_text("utf-8"), "the final's games say so")
    visit(browser, sowflip.folder / "event.html", shots, lambda page: check_report(sowflip, page, games, titles))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="the browser, if it is not on the PATH")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=arguments.chromium, args=flags)
        sowflip = Sowflip(arguments.binary, Path(folder))
        for variant in ("othello", "abapa"):
            check_variant(sowflip, browser, arguments.screenshots, variant)
        for check_page in (check_links, check_lost_game, check_sprt, check_event):
            check_page(sowflip, browser, arguments.screenshots)


if __name__ == "__main__":
    main()
