#!/usr/bin/env python3
"""Measure what more threads waste: the extra nodes, and the share of their time that they wait for work.

A thread counts as busy if Linux has it running or ready to run. So the figures need no more cores than the machine has.
"""

import argparse
import json
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import mean

THREADS = (1, 4, 8, 16)
SAMPLE_SECONDS = 0.01
OWN_POSITIONS = [line.split(";")[0] for line in Path(__file__).with_name("own-25.obf").read_text().splitlines()[:5]]


def searches(engine: str, variant: str, depth: int) -> list[str]:
    """Commands that search a few even openings. Those are found beforehand, since that takes only one thread."""
    command = [engine, "--variant", variant, "--set", "seed=1"]
    replies = subprocess.check_output(command, input="balanced\n" * 8, text=True).split("\n\n")[:-1]
    each = [[f"newgame {variant}", f"playmoves {reply[2:]}", "analyze 1"] for reply in replies]
    return [f"setoption depth {depth}", *(command for commands in each for command in commands)]


def count_busy_threads(process: int) -> int:
    busy = 0
    for thread in Path(f"/proc/{process}/task").iterdir():
        # A thread may end while the list is read.
        with suppress(OSError):
            busy += (thread / "stat").read_text().rpartition(")")[2].split()[0] == "R"
    return busy


def measure(engine: str, commands: list[str], threads: int) -> tuple[int, float]:
    """The nodes of all searches, and the idle share."""
    command = [engine, "--set", "json=on", "--set", f"threads={threads}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write("\n".join(commands) + "\n")
        process.stdin.close()
        samples = []
        while process.poll() is None:
            samples.append(min(count_busy_threads(process.pid), threads))
            time.sleep(SAMPLE_SECONDS)
        nodes = sum(json.loads(line[2:])["nodes"] for line in process.stdout if line.startswith("= {"))
    return nodes, 1 - mean(samples) / threads


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    engine = parser.parse_args().engine
    work = {
        "solving Othello": [command for text in OWN_POSITIONS for command in (f"setposition {text}", "solve")],
        "solving Kalah": ["newgame kalah:capture=empty", "solve"],
        "searching Othello": searches(engine, "othello", 26),
        "searching abapa": searches(engine, "abapa", 32),
    }
    for name, commands in work.items():
        (alone, _), *others = (measure(engine, commands, threads) for threads in THREADS)
        for threads, (nodes, idle) in zip(THREADS[1:], others, strict=True):
            print(f"{name}, {threads} threads: {nodes / alone - 1:+.0%} nodes, {idle:.0%} idle", flush=True)


if __name__ == "__main__":
    main()
