#!/usr/bin/env python3
"""Test the board in headless Chromium, served by `sowflip gui` or from the folder that web/site.sh builds."""

import argparse
import shutil
from pathlib import Path

from board_checks import (
    accessibility,
    controls,
    drills,
    finished_games,
    links,
    opening_files,
    playing,
    random_actions,
    rules,
    sharing,
    static_site,
    storage,
    studying,
)
from board_checks.harness import TIMEOUT_MS, Environment, serving
from playwright.sync_api import expect, sync_playwright

CHECKS = [
    *playing.CHECKS,
    *controls.CHECKS,
    *finished_games.CHECKS,
    *studying.CHECKS,
    *opening_files.CHECKS,
    *rules.CHECKS,
    *drills.CHECKS,
    *sharing.CHECKS,
    *links.CHECKS,
    *storage.CHECKS,
    *accessibility.CHECKS,
    *random_actions.CHECKS,
]
# These are skipped with --site. They either need `sowflip gui` or do not depend on where the engine runs.
SERVER_CHECKS = [*accessibility.SERVER_CHECKS, *storage.SERVER_CHECKS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="use this in place of `sowflip gui`")
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="the browser, if it is not on the PATH")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    parser.add_argument("--only", nargs="+", metavar="CHECK")
    arguments = parser.parse_args()
    checks = [*CHECKS, *(static_site.CHECKS if arguments.site else SERVER_CHECKS)]
    by_name = {check.__name__: check for check in checks}
    expect.set_options(timeout=TIMEOUT_MS)
    with serving(arguments.binary.resolve(), arguments.site) as address, sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=arguments.chromium, args=flags)
        for name in arguments.only or by_name:
            by_name[name](
                Environment(browser, arguments.binary.resolve(), address, arguments.screenshots, arguments.site)
            )
            print(f"The board {name.replace('_', ' ')}.", flush=True)


if __name__ == "__main__":
    main()
