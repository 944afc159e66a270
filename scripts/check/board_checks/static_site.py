"""What only the static site does: it downloads its engine, installs as an app, works offline, and is updated."""

import gzip
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from .harness import BoardPage, Environment, check, check_equal
from .static_host import Fault, StaticHost

SITE_SCRIPT = Path(__file__).resolve().parents[3] / "web/site.sh"
INSTALLED = "navigator.serviceWorker.ready.then(() => {})"
# Resolves to the state in which a new service worker ends up.
UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
    while (!["activated", "redundant"].includes(installing.state)) {
        await new Promise((changed) => (installing.onstatechange = changed));
    }
    return installing.state;
}"""


def site_of(env: Environment) -> Path:
    assert env.site
    return env.site


def expect_reply(board: BoardPage, moves: int) -> None:
    """Wait until the game has at least this many moves."""
    expect(board["#moves button[aria-label]"].nth(moves - 1)).to_be_attached()


def expect_values(board: BoardPage) -> None:
    board.select_tab("Analyse")
    expect(board["#board .note"].filter(has_text=re.compile(r"\d")).first).to_be_visible()


def forget_http_cache(board: BoardPage) -> None:
    """Only the site's own cache can then stand in for the host."""
    board.page.context.new_cdp_session(board.page).send("Network.clearBrowserCache")


def shows_the_progress_of_downloads(env: Environment) -> None:
    with StaticHost(site_of(env)) as host, env.open_board(host.address) as board:
        host.faults = {"othello.bin": "hold"}
        board.play("f5")
        expect(board["#banners"]).to_have_text(re.compile(r"Downloading Othello2\.\d of 5\.\d MB"))
        host.release.set()
        expect_reply(board, 2)
        expect(board["#banners"]).to_be_empty()
        board.select_tab("Review")
        expect(board["#findings"]).to_be_visible()
        packed = sorted(path.split(".")[0] for path in host.requested if path.startswith("/packed/"))
        check_equal(packed, [*["/packed/othello"] * 3, "/packed/sowflip"], "what three engines have downloaded")


def recovers_from_failed_downloads(env: Environment) -> None:
    faults: list[Fault] = ["drop", "refuse", "cut", "garble"]
    with StaticHost(site_of(env)) as host, env.open_board(host.address) as board:
        host.faults = {"othello.bin": "drop"}
        board.play("f5")
        for fault in faults:
            expect(board["#notice"]).to_contain_text("Othello could not be downloaded")
            expect(board["#story"]).not_to_contain_text("thinking")
            host.faults = {"othello.bin": fault}
            with board.page.expect_request(re.compile("othello.bin")):
                board.click_button("Try again")
        expect(board["#notice"]).to_contain_text("Othello could not be downloaded")
        host.faults = {"kalah": "refuse", "oware": "hold"}
        board.click_button("Try again")
        expect_reply(board, 2)
        expect(board["#notice"]).to_be_empty()

        board.new_game("Kalah")
        board["#hint"].click()
        expect(board["#notice"]).to_contain_text("Kalah could not be downloaded")
        del host.faults["kalah"]
        board.click_button("Try again")
        board.expect_status("would play")

        board.page.clock.install()
        board.new_game("Oware")
        board.select_tab("Analyse")
        expect(board["#banners"]).to_contain_text(re.compile(r"Oware0\.[1-9]"))
        board.page.clock.run_for(30_000)
        expect(board["#notice"]).to_contain_text("Oware could not be downloaded")
        expect(board["#panel-analyse"]).not_to_contain_text("thinking")
        host.release.set()
        board.play("A")
        expect_values(board)
        expect(board["#notice"]).to_be_empty()


def recovers_from_a_lost_worker(env: Environment) -> None:
    with StaticHost(site_of(env)) as host, env.open_board(host.address) as board:
        for part, words in [
            ("sowflip.wasm", "Sowflip could not be downloaded"),
            ("engine/runtime.js", "The engine could not start"),
            ("board/game.js", "Sowflip could not be downloaded"),
        ]:
            board.page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name); }")
            forget_http_cache(board)
            host.faults = {part: "refuse"}
            board.page.reload()
            expect(board.page.get_by_text(words)).to_be_visible()
            host.faults = {}
            board.click_button("Try again")
            board.expect_position("")
        board.new_game("Kalah", "1")
        board.play("A")
        expect_reply(board, 2)
        before = board.record()
        for worker in board.page.workers:
            worker.evaluate("reportError(new Error('a crash'))")
        expect(board["#notice"]).to_contain_text("The engine has stopped unexpectedly")
        board.click_button("Try again")
        expect_values(board)
        check_equal(board.record()["moves"][:2], before["moves"][:2], "the game")


def installs_and_works_offline(env: Environment) -> None:
    with StaticHost(site_of(env)) as host, env.open_board(host.address, service_workers="allow") as board:
        devtools = board.page.context.new_cdp_session(board.page)
        check_equal(devtools.send("Page.getAppManifest")["errors"], [], "the manifest's errors")
        obstacles = {
            error["errorId"] for error in devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        }
        check_equal(obstacles - {"in-incognito"}, set(), "what keeps the site from being installed")
        board.new_game("Othello 8×8", "5")
        board.play("f5")
        expect_reply(board, 2)
        board.page.evaluate(INSTALLED)

        host.faults = {"/": "drop"}
        forget_http_cache(board)
        board.reload()
        expect_reply(board, 2)
        expect_values(board)
        board.select_tab("Review")
        expect(board["#findings"]).to_be_visible()
        other = BoardPage(board.page.context.new_page(), env)
        other.page.goto(f"{host.address}index.html?from=mail#v2/kalah/C/1")
        other.expect_position("C", "kalah")
        expect(other["#notice"]).to_contain_text("Kalah could not be downloaded")
        other.new_game("Othello 8×8", "5")
        other.play("d3")
        expect_reply(other, 2)


def build_next_site(site: Path, folder: Path) -> Path:
    """Build a site that has only Kalah, and whose code and network differ from this site's."""
    engine = Path(shutil.copytree(next(site.glob("*/engine")), folder / "engine"))
    (engine / "data").mkdir()
    (engine / "sowflip.wasm").write_bytes(gzip.decompress(next(site.glob("packed/sowflip.*")).read_bytes()))
    network = bytearray(gzip.decompress(next(site.glob("packed/kalah.*")).read_bytes()))
    network[len(network) // 2] ^= 1
    (engine / "data/kalah.bin").write_bytes(network)
    with (engine / "worker.js").open("a") as worker:
        worker.write("// The next build.\n")
    subprocess.run([SITE_SCRIPT, folder / "site", engine], check=True, stdout=subprocess.DEVNULL)
    return folder / "site"


def build_in_use(board: BoardPage) -> set[str]:
    """The folders from which the page and its engines have their scripts."""
    names = board.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    urls = [*names, *(worker.url for worker in board.page.workers)]
    return set(re.findall(r"/(\w+)/(?:board|drawing|engine|site)/", " ".join(urls)))


def is_updated_as_a_whole(env: Environment) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        StaticHost(site_of(env)) as host,
        env.open_board(host.address, service_workers="allow") as board,
    ):
        board.new_game("Kalah")
        board.play("A", "a")
        expect_values(board)
        board.page.evaluate(INSTALLED)
        record, old = board.record(), build_in_use(board)

        host.folder = build_next_site(site_of(env), Path(folder))
        new = {next(host.folder.glob("*/engine")).parent.name}
        check(old != new, "the builds differ")
        for part in ["board/game.js", "kalah"]:
            host.faults = {part: "garble"}
            check_equal(board.page.evaluate(UPDATE), "redundant", f"an update with a damaged {part}")
        board.reload()
        expect_values(board)
        check_equal(build_in_use(board), old, "the build after a failed update")

        host.faults = {}
        # The reload may have begun an update of its own, which this one then follows.
        board.page.evaluate("navigator.serviceWorker.getRegistration().then((found) => void found.update())")
        expect(board["#banners"]).to_contain_text("A new version is ready")
        check_equal(sum("sowflip.wasm" in path for path in host.requested), 1, "downloads of the unchanged module")

        host.faults = {"/": "drop"}
        forget_http_cache(board)
        board.select_tab("Review")
        expect(board["#findings"]).to_be_visible()
        check_equal(build_in_use(board), old, "the build of a page that was open")
        with board.page.expect_navigation():
            board.click_button("Reload")
        board.expect_position("Aa", "kalah")
        expect_values(board)
        check_equal(build_in_use(board), new, "the build after a reload")
        check_equal(board.record(), record, "the game")


CHECKS = [
    shows_the_progress_of_downloads,
    recovers_from_failed_downloads,
    recovers_from_a_lost_worker,
    installs_and_works_offline,
    is_updated_as_a_whole,
]
