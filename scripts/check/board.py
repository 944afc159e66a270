#!/usr/bin/env python3
"""Test the board in headless Chromium, served by `sowflip gui` or from the folder that web/site.sh builds."""

import argparse
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from board_checks import accessibility, drills, finished_games, playing, random_actions, sharing, storage, studying
from board_checks.harness import TIMEOUT_MS, Environment, GuiServer
from playwright.sync_api import expect, sync_playwright

CHECKS = [
    *playing.CHECKS,
    *finished_games.CHECKS,
    *studying.CHECKS,
    *drills.CHECKS,
    *sharing.CHECKS,
    *storage.CHECKS,
    *accessibility.CHECKS,
    *random_actions.CHECKS,
]
# These are skipped with --site. They either need `sowflip gui` or do not depend on where the engine runs.
SERVER_CHECKS = [*accessibility.SERVER_CHECKS, *storage.SERVER_CHECKS]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


@contextmanager
def serving(binary: Path, site: Path | None) -> Iterator[str]:
    """Start a server for the board, and yield its URL."""
    if site:
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(site.parent)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
    else:
        with GuiServer(binary, "--port", "0") as gui:
            yield gui.address


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="use this in place of `sowflip gui`")
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="the browser, if it is not on the PATH")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    parser.add_argument("--only", nargs="+", metavar="CHECK")
    arguments = parser.parse_args()
    checks = CHECKS if arguments.site else [*CHECKS, *SERVER_CHECKS]
    by_name = {check.__name__: check for check in checks}
    expect.set_options(timeout=TIMEOUT_MS)
    with serving(arguments.binary.resolve(), arguments.site) as address, sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=arguments.chromium, args=flags)
        for name in arguments.only or by_name:
            by_name[name](Environment(browser, arguments.binary.resolve(), address, arguments.screenshots))
            print(f"The board {name.replace('_', ' ')}.", flush=True)


if __name__ == "__main__":
    main()
