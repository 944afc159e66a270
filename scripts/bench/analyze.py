#!/usr/bin/env python3
"""Time `sowflip analyze` on one thread and on two, and check that both give the same answers."""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def positions_of(engine: str, games: list[Path]) -> list[str]:
    """The positions of some games that are not over, in a fixed random order."""
    command = [engine, "analyze", *map(str, games), "--every-move", "--json", "--set", "depth=1"]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    positions = [line["position"] for line in map(json.loads, output.splitlines()) if line["moves"]]
    random.Random(1).shuffle(positions)
    return positions


def timed(engine: str, file: Path, depth: int, threads: int) -> tuple[float, bytes]:
    """The seconds from launch to exit, and the answers."""
    command = [engine, "analyze", str(file), "--json", "--set", f"depth={depth}", "--threads", str(threads)]
    # A pipe would make this script a third thread.
    with tempfile.TemporaryFile() as answers:
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=answers, stderr=subprocess.DEVNULL)
        seconds = time.perf_counter() - started
        answers.seek(0)
        return seconds, answers.read()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("games", type=Path, nargs="+", help="files of games to take the positions from")
    parser.add_argument("--depth", type=int, default=2)
    parser.add_argument("--positions", type=int, default=1000, metavar="N")
    parser.add_argument("--runs", type=int, default=5, metavar="N")
    arguments = parser.parse_args()
    positions = positions_of(arguments.engine, arguments.games)
    if len(positions) < arguments.positions:
        sys.exit(f"the games have only {len(positions)} positions")

    pairs = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "positions.txt")
        file.write_text("".join(f"{position}\n" for position in positions[: arguments.positions]))
        for _ in range(arguments.runs):
            (one, first), (two, second) = (timed(arguments.engine, file, arguments.depth, count) for count in (1, 2))
            if first != second:
                sys.exit("the answers depend on the number of threads")
            pairs.append((one, two, one / two))
    one, two, ratio = map(statistics.median, zip(*pairs, strict=True))
    print(f"one thread {one:.3f} s, two threads {two:.3f} s, {ratio:.2f} times as fast")


if __name__ == "__main__":
    main()
