#!/usr/bin/env python3
"""Pack the npm package, install it outside the checkout, and use it from Node and TypeScript.

It needs the tools of web/build.sh, Node, and `npm --prefix web ci`.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

from web import Handler

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "web/engine/package"
BUNDLERS = ["vite@8.4.6", "webpack@5.114.5", "webpack-cli@6.0.1"]
# The README's example plays f5, which has three replies.
PLAYS = re.compile(r"Sowflip plays (d6|f4|f6)\b")


def run(folder: Path, *command: str | Path) -> str:
    result = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", timeout=900, check=False)
    if result.returncode != 0:
        raise SystemExit(f"{result.stdout}failed: {' '.join(map(str, command))}")
    return result.stdout


def build_quickly(module: Path) -> None:
    """The package's files are the same whatever the module's speed, and optimising takes most of a build's time."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "npm"
    profile = [f"CARGO_PROFILE_RELEASE_{setting}" for setting in ["OPT_LEVEL=0", "LTO=off", "CODEGEN_UNITS=16"]]
    run(ROOT, "env", f"CARGO_TARGET_DIR={target}", *profile, "WASM_OPT_LEVEL=0", "web/build.sh", module)


def check_types_are_current(scratch: Path) -> None:
    run(ROOT, PACKAGE / "types.sh", scratch)
    for name in {file.name for folder in [scratch, PACKAGE] for file in folder.glob("*.d.ts")}:
        if (scratch / name).read_bytes() != (PACKAGE / name).read_bytes():
            raise SystemExit(f"{name} is out of date; run `npm --prefix web run types`")


def install(module: Path, project: Path) -> Path:
    """Make a project that has the package, and the example in its README as game.mjs."""
    (project / "package.json").write_text('{"private": true, "type": "module"}')
    tarball = project / run(project, "npm", "pack", "--silent", module).strip()
    run(project, "npm", "install", "--offline", "--no-audit", "--no-fund", tarball)
    installed = project / "node_modules/sowflip"
    for file in module.rglob("*"):
        if not (installed / file.relative_to(module)).exists():
            raise SystemExit(f"the package lacks {file.relative_to(module)}")
    readme = (installed / "README.md").read_text("utf-8")
    (project / "game.mjs").write_text(readme.split("```js\n")[1].split("```")[0], "utf-8")
    return tarball


def check_in_node(project: Path) -> None:
    if not PLAYS.match(said := run(project, "node", "game.mjs")):
        raise SystemExit(f"the README's example printed {said!r}")
    shutil.copy(ROOT / "web/engine/tests/user.mts", project)
    run(project, ROOT / "web/node_modules/.bin/tsc", "--strict", "--module", "nodenext", "user.mts")
    run(project, "node", "user.mjs")


def check_in_chromium(site: Path) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"]).new_page()
        page.on("pageerror", lambda error: print(error, flush=True))
        with page.expect_console_message(lambda message: bool(PLAYS.match(message.text)), timeout=60_000):
            page.goto(f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()


def check_bundlers(project: Path) -> None:
    run(project, "npm", "install", "--no-audit", "--no-fund", *BUNDLERS)
    (project / "index.html").write_text('<script type="module" src="./game.mjs"></script>')
    run(project, "node_modules/.bin/vite", "build", "--outDir", "by-vite")
    check_in_chromium(project / "by-vite")
    run(project, "node_modules/.bin/webpack", "./game.mjs", "--mode", "production", "--output-path", "by-webpack")
    (project / "by-webpack/index.html").write_text('<script src="main.js"></script>')
    check_in_chromium(project / "by-webpack")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("module", type=Path, nargs="?", help="the folder from web/build.sh [default: a quick build]")
    parser.add_argument("--bundlers", action="store_true", help="also play in Chromium, bundled by Vite and webpack")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory(prefix="my project ") as folder:
        project, module = Path(folder), (arguments.module or Path(scratch, "module")).resolve()
        check_types_are_current(Path(scratch))
        if not arguments.module:
            build_quickly(module)
        tarball = install(module, project)
        check_in_node(project)
        print(f"{tarball.name} ({tarball.stat().st_size / 1e6:.1f} MB) installs, type-checks and plays in Node.")
        if arguments.bundlers:
            check_bundlers(project)
            print("It plays in Chromium, bundled by Vite and by webpack.")


if __name__ == "__main__":
    main()
