#!/usr/bin/env python3
"""Measure move generation and the protocol's response times. Run it on a quiet Unix machine."""

import argparse
import re
import resource
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from example_client import Engine

PERFT_DEPTH = 11
PERFT_LEAVES = 212_258_800
# Edax does not count the games that end sooner.
EDAX_LEAVES = PERFT_LEAVES - 584
PERFT_RUNS = 5
SAMPLES = 30
PIPED_COMMANDS = 400_000
MOVETIME_MS = 100

# Past the opening and far from the end, so that a search takes all the time it is given.
MIDGAMES = {"othello": "e6f4e3d2d3e7f2c5d6g1b4c2", "oware": "AaBbCcDdEe"}


def timed_ask(engine: Engine, command: str) -> tuple[str, float]:
    started = time.perf_counter()
    answer = engine.ask(command)
    return answer, time.perf_counter() - started


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def perft_seconds(path: str) -> float:
    """Processor time, as Edax measures it, but with our start-up included."""
    before = children_seconds()
    with Engine(path) as engine:
        leaves = engine.ask(f"perft {PERFT_DEPTH}")
    seconds = children_seconds() - before
    if int(leaves) != PERFT_LEAVES:
        sys.exit(f"perft gave {leaves}, not {PERFT_LEAVES}")
    return seconds


def edax_perft_seconds(path: Path) -> float:
    """Edax's own processor time for the last depth of `perft`, which uses no table."""
    with tempfile.TemporaryDirectory() as folder:
        # Edax does not start without a weights file, though perft reads none of it.
        weights = Path(folder, "data", "eval.dat")
        weights.parent.mkdir()
        weights.write_bytes(struct.pack("=II", 0x45444158, 0x4556414C).ljust(16 << 20, b"\0"))
        # At any other level it first searches the start position for a new book.
        command = [str(path.resolve()), "-n", "1", "-l", "0"]
        output = subprocess.check_output(command, cwd=folder, input=f"perft {PERFT_DEPTH}\n", text=True, timeout=300)
    row = re.search(rf"^ +{PERFT_DEPTH}, +{EDAX_LEAVES},.* (\d+):(\d+\.\d+),", output, re.MULTILINE)
    if not row:
        sys.exit(f"Edax did not give the expected count:\n{output}")
    return 60 * int(row[1]) + float(row[2])


def report_perft(path: str, edax: Path | None) -> None:
    """The two programs run alternately, so that a change in the machine's load affects both."""
    ours, theirs = [], []
    for _ in range(PERFT_RUNS):
        ours.append(perft_seconds(path))
        if edax:
            theirs.append(edax_perft_seconds(edax))
    report(f"Othello perft {PERFT_DEPTH}", f"{min(ours):.3f} s of processor time, best of {PERFT_RUNS}")
    if theirs:
        ratio = min(ours) / min(theirs)
        report("the same in Edax", f"{min(theirs):.3f} s; ours takes {ratio:.2f} of that", "at most 1")


def first_reply_seconds(path: str) -> float:
    started = time.perf_counter()
    with Engine(path) as engine:
        engine.ask("name")
        return time.perf_counter() - started


def resident_megabytes(path: str) -> float:
    with Engine(path) as engine:
        engine.ask("state")
        kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(engine.process.pid)])
    return int(kibibytes) * 1024 / 1e6


def commands_per_second(path: str) -> float:
    script = b"play f5\nundo\n" * (PIPED_COMMANDS // 2)
    started = time.perf_counter()
    replies = subprocess.run([path], input=script, capture_output=True, check=True).stdout
    seconds = time.perf_counter() - started
    if replies != b"= \n\n" * PIPED_COMMANDS:
        sys.exit("a piped command failed")
    return PIPED_COMMANDS / seconds


def set_up_midgame(engine: Engine, variant: str) -> None:
    engine.ask(f"newgame {variant}")
    engine.ask(f"playmoves {MIDGAMES[variant]}")


def stop_seconds(engine: Engine, variant: str) -> float:
    set_up_midgame(engine, variant)
    engine.send("analyze 1 infinite")
    time.sleep(0.1)
    _, seconds = timed_ask(engine, "stop")
    engine.receive()
    return seconds


def overrun_seconds(engine: Engine, variant: str) -> float:
    set_up_midgame(engine, variant)
    engine.ask(f"setoption movetime {MOVETIME_MS}")
    seconds = timed_ask(engine, "genmove")[1]
    if seconds < MOVETIME_MS / 2000:
        sys.exit(f"the move in {variant} needed no full search, so it cannot show an overrun")
    return seconds - MOVETIME_MS / 1000


def median_and_worst(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds) * 1000:.2f} ms, worst {max(seconds) * 1000:.2f} ms of {len(seconds)}"


def report(name: str, figure: str, target: str = "") -> None:
    print(f"{name:36}{figure:48}{target and 'target: '}{target}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("--edax", type=Path, metavar="PATH", help="an Edax binary to compare perft with")
    arguments = parser.parse_args()
    path = arguments.engine
    report_perft(path, arguments.edax)
    launches = [first_reply_seconds(path) for _ in range(SAMPLES)]
    report("first reply after launch", median_and_worst(launches), "20 ms")
    report("resident before the first search", f"{resident_megabytes(path):.1f} MB", "under 30 MB")
    report("piped play and undo", f"{commands_per_second(path):,.0f} commands a second", "at least 100,000")
    for variant in MIDGAMES:
        with Engine(path) as engine:
            stops = [stop_seconds(engine, variant) for _ in range(SAMPLES)]
            report(f"stop, {variant}", median_and_worst(stops), "10 ms")
            overruns = [overrun_seconds(engine, variant) for _ in range(SAMPLES)]
            report(f"movetime overrun, {variant}", median_and_worst(overruns), "5 ms")


if __name__ == "__main__":
    main()
