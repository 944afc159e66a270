#!/usr/bin/env python3
"""Time the WebAssembly module in Node and in Chromium, alternating with the native AVX2 code.

Wall-clock time needs a quiet machine. For the bench it is the search time that the bench itself reports.
CPU time covers all threads, and includes starting, loading and compiling.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import CDPSession, Page, sync_playwright

NATIVE = "native AVX2"

# Without commands it runs the bench. A new engine starts for each run, as a new process does.
IN_PAGE = """async (commands) => {
    const { bench, start } = await import("./sowflip.js");
    const lines = [];
    const onLine = (line) => lines.push(line);
    if (commands) {
        const engine = await start({ onLine });
        engine.send(commands);
        await engine.closed;
    } else await bench({ onLine });
    return lines.join("\\n");
}"""


@dataclass
class Runner:
    run: Callable[[str], str]
    cpu_seconds: Callable[[], float]


@dataclass
class Result:
    nodes: int
    clock: float
    cpu: float


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass


def in_process(command: list[str | Path], commands: str) -> str:
    environment = {**os.environ, "SOWFLIP_SIMD": "avx2"}
    arguments = [] if commands else ["bench"]
    return subprocess.check_output([*command, *arguments], input=commands, env=environment, encoding="utf-8")


def in_page(page: Page, commands: str) -> str:
    return str(page.evaluate(IN_PAGE, commands))


def cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


def cpu_of_browser(session: CDPSession) -> float:
    return float(sum(process["cpuTime"] for process in session.send("SystemInfo.getProcessInfo")["processInfo"]))


def measure(runner: Runner, commands: str) -> Result:
    cpu, clock = runner.cpu_seconds(), time.perf_counter()
    output = runner.run(commands)
    clock, cpu = time.perf_counter() - clock, runner.cpu_seconds() - cpu
    nodes = re.findall(r" nodes (\d+)" if commands else r"kernel +(?:avx2|simd128)\ntotal +(\d+)", output)
    if len(nodes) != max(commands.count("solve"), 1):
        sys.exit(f"it failed, or ran with neither AVX2 nor SIMD128:\n{output}")
    searching = re.search(r"^total .* ([\d.]+) s", output, re.MULTILINE)
    return Result(sum(map(int, nodes)), float(searching[1]) if searching else clock, cpu)


def compare(title: str, commands: str, runners: dict[str, Runner], rounds: int) -> None:
    results = [{name: measure(runner, commands) for name, runner in runners.items()} for _ in range(rounds)]
    counts = {result.nodes for turn in results for result in turn.values()}
    if len(counts) != 1:
        sys.exit(f"the nodes differ: {results}")
    print(f"{title}: {counts.pop():,} nodes everywhere; the median of {rounds}")
    clock = {name: median(turn[name].clock for turn in results) for name in runners}
    cpu = {name: median(turn[name].cpu for turn in results) for name in runners}
    for name in runners:
        by_clock, by_cpu = (f"{times[name]:6.2f} s {times[NATIVE] / times[name]:5.0%}" for times in (clock, cpu))
        print(f"  {name:12} clock {by_clock}    processor {by_cpu}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the native sowflip, from a release build")
    parser.add_argument("module", type=Path, help="the folder from web/build.sh")
    parser.add_argument("--solve", type=Path, metavar="OBF", help="also solve positions of this file")
    parser.add_argument("--first", type=int, default=3, metavar="N", help="how many of them")
    parser.add_argument("--rounds", type=int, default=5, metavar="N")
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="the browser, if it is not on the PATH")
    arguments = parser.parse_args()
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(arguments.module)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=arguments.chromium, args=flags)
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        runners = {
            NATIVE: Runner(partial(in_process, [arguments.binary.resolve()]), cpu_of_children),
            "Node": Runner(partial(in_process, ["node", arguments.module / "stdio.js"]), cpu_of_children),
            "Chromium": Runner(partial(in_page, page), partial(cpu_of_browser, browser.new_browser_cdp_session())),
        }
        compare("bench", "", runners, arguments.rounds)
        if arguments.solve:
            lines = [line.split(";")[0] for line in arguments.solve.read_text().splitlines() if line.strip()]
            commands = "".join(f"setposition {position}\nsolve\n" for position in lines[: arguments.first])
            compare("solving", f"{commands}quit\n", runners, arguments.rounds)


if __name__ == "__main__":
    main()
