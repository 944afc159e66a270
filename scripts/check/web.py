#!/usr/bin/env python3
"""Run the tests of the WebAssembly module in Node and in headless Chromium, from a server with no special headers."""

import argparse
import json
import shutil
import subprocess
import tempfile
import threading
from collections import defaultdict
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
FFO_1 = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"
IN_NODE = """
const { runAll } = await import("./tests/cases.js");
process.exitCode = (await runAll(new URL(process.argv[1]), console.log)) ? 0 : 1;
"""


class Handler(SimpleHTTPRequestHandler):
    """Serves static files, and two other views of the data files, for the tests of loading.

    logged/TAG/NAME serves data/NAME, and logged/TAG/ lists the names requested under that tag.
    flaky/TAG/NAME fails the first request, truncates the second, and then serves data/NAME.
    """

    requested: ClassVar[defaultdict[str, list[str]]] = defaultdict(list)

    def do_GET(self) -> None:
        match self.path.split("/")[1:]:
            case ["logged", tag, ""]:
                return self.answer(json.dumps(self.requested[tag]).encode())
            case ["logged" | "flaky" as kind, tag, name]:
                self.requested[tag].append(name)
                if kind == "flaky" and self.requested[tag].count(name) == 1:
                    return self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
                if kind == "flaky" and self.requested[tag].count(name) == 2:
                    return self.answer(b"cut short")
                self.path = f"/data/{name}"
        super().do_GET()

    def answer(self, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *arguments: object) -> None:
        pass


def native_answers(binary: Path) -> dict[str, object]:
    def run(commands: list[str]) -> list[str]:
        return subprocess.check_output([binary], input="\n".join(commands), encoding="utf-8").splitlines()

    commands = ["setoption seed 1", "setoption tablebase builtin", "setoption nodes 20000", "setoption info on"]
    for variant in " ".join(run(["variants"])).removeprefix("=").split():
        commands += [f"newgame {variant}", "perft 6", *["genmove"] * 8, "analyze", "board", "state"]
    commands += ["newgame othello", f"setposition {FFO_1}", "solve all", "newgame abapa"]
    commands += ["setposition 1-0-2-0-1-1-0-1-2-0-1-1-19-19-S", "solve all", "quit"]
    signature = (ROOT / "tests/cases/bench_signature.txt").read_text().strip()
    return {"commands": commands, "lines": run(commands), "signature": signature}


def passes_in_chromium(chromium: str, address: str) -> bool:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"]).new_page()
        page.on("console", lambda message: print(message.text, flush=True) if message.type == "log" else None)
        page.goto(f"{address}tests/")
        return page.evaluate("async () => !crossOriginIsolated && (await window.verdict)") is True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the native sowflip, to compare with")
    parser.add_argument("module", type=Path, help="the folder from web/build.sh")
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="the browser, if it is not on the PATH")
    parser.add_argument("--serve", action="store_true", help="only serve the tests, to open in another browser")
    arguments = parser.parse_args()
    if not (arguments.chromium or arguments.serve):
        parser.error("chromium is not on the PATH")
    with tempfile.TemporaryDirectory() as folder:
        site = Path(shutil.copytree(arguments.module, Path(folder, "site")))
        shutil.copytree(ROOT / "web/engine/tests", site / "tests")
        (site / "native.json").write_text(json.dumps(native_answers(arguments.binary.resolve())))
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=str(site)))
        address = f"http://127.0.0.1:{server.server_port}/"
        if arguments.serve:
            print(f"Open {address}tests/", flush=True)
            return server.serve_forever()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print("In Node:", flush=True)
        node = subprocess.run(["node", "--input-type=module", "--eval", IN_NODE, address], cwd=site, check=False)
        print("In Chromium:", flush=True)
        if not passes_in_chromium(arguments.chromium, address) or node.returncode != 0:
            raise SystemExit("failed")


if __name__ == "__main__":
    main()
