#!/usr/bin/env python3
"""Time `sowflip convert` on many games in each format, and show its peak memory. For Unix."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BATCH = 1000
# Each format is read, and each is written.
CONVERSIONS = [("transcript", "jsonl"), ("jsonl", "pgn"), ("pgn", "sgf"), ("sgf", "ggf"), ("ggf", "transcript")]


def whole_games(binary: str, folder: Path) -> Path:
    engines = ["--each", "depth=1", "option.hash=1", "--engine", "name=one", "--engine", "name=another"]
    match = [binary, "match", "--games", str(BATCH), "--out", str(folder), *engines]
    subprocess.run(match, check=True, capture_output=True)
    return folder / "games.jsonl"


def measure(binary: str, file: Path, to: str) -> str:
    started = time.perf_counter()
    with subprocess.Popen([binary, "convert", file, "--to", to], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0:
        raise SystemExit(f"the conversion to {to} failed")
    # A child's peak is never below the size of the Python that started it.
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{seconds:.2f} | {usage.ru_utime + usage.ru_stime:.2f} | {megabytes:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--thousands", type=int, nargs="+", default=[100, 1000], help="the numbers of games")
    arguments = parser.parse_args()
    print("| from | to | games | seconds | CPU seconds | MB at most |\n|---|---|---:|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        games, file = whole_games(arguments.binary, Path(folder)), Path(folder) / "many"
        for source, to in CONVERSIONS:
            batch = subprocess.check_output([arguments.binary, "convert", games, "--to", source])
            for thousands in arguments.thousands:
                with file.open("wb") as out:
                    out.writelines(batch for _ in range(thousands))
                figures = measure(arguments.binary, file, to)
                print(f"| {source} | {to} | {thousands * BATCH:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
