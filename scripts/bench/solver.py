#!/usr/bin/env python3
"""Time the exact solver on an OBF file, beside Zebra, and check its values. Run it on a quiet machine."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Run:
    """The wall-clock time of the whole process, start-up included."""

    seconds: float
    nodes: int


def solve(engine: str, lines: list[str], threads: int, mebibytes: int) -> Run:
    command = [engine, "solve", "-", "--json", "--threads", str(threads), "--hash", str(mebibytes)]
    started = time.perf_counter()
    output = subprocess.run(command, input="\n".join(lines), capture_output=True, text=True, check=True).stdout
    seconds = time.perf_counter() - started
    solutions = [json.loads(line) for line in output.splitlines()]
    for line, solution in zip(lines, solutions, strict=True):
        published = re.search(r":([+-]?\d+)", line)
        if published and int(published[1]) != solution["score"]:
            sys.exit(f"{solution['position']} is worth {published[1]}, not {solution['score']}")
    return Run(seconds, sum(solution["nodes"] for solution in solutions))


def solve_with_zebra(zebra: Path, lines: list[str]) -> Run:
    """Zebra finds its weights in its own folder. Its table gets 2^22 entries."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "positions")
        script.write_text("".join(line.split(";")[0] + "\n" for line in lines))
        command = [str(zebra.resolve()), "-n", "1", "-h", "22", "-e", "0", "-line", "1"]
        started = time.perf_counter()
        output = subprocess.check_output(
            [*command, "-script", str(script), str(Path(folder, "values"))], cwd=zebra.parent, text=True
        )
        seconds = time.perf_counter() - started
    nodes = re.search(r"Total nodes: *([\d,]+)", output)
    if not nodes:
        sys.exit(f"Zebra gave no total:\n{output}")
    return Run(seconds, int(nodes[1].replace(",", "")))


def report(name: str, run: Run, note: str = "") -> None:
    print(f"{name:24}{run.seconds:8.1f} s {run.nodes:16,} nodes  {note}".rstrip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("file", type=Path, help="positions, with their published values")
    parser.add_argument("--first", type=int, metavar="N", help="solve only the first N positions")
    parser.add_argument("--threads", type=int, default=2, metavar="N", help="threads to compare with one")
    parser.add_argument("--hash", type=int, default=64, metavar="MIB")
    parser.add_argument("--zebra", type=Path, metavar="PATH", help="Zebra's scrzebra, to compare with")
    arguments = parser.parse_args()
    lines = [line for line in arguments.file.read_text().splitlines() if line.strip()][: arguments.first]

    alone = solve(arguments.engine, lines, 1, arguments.hash)
    report("Sowflip, 1 thread", alone)
    together = solve(arguments.engine, lines, arguments.threads, arguments.hash)
    report(f"Sowflip, {arguments.threads} threads", together, f"{alone.seconds / together.seconds:.2f} times as fast")
    if arguments.zebra:
        zebra = solve_with_zebra(arguments.zebra, lines)
        report("Zebra, 1 thread", zebra, f"{zebra.seconds / alone.seconds:.2f} times as long as Sowflip on 1")


if __name__ == "__main__":
    main()
