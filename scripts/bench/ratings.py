#!/usr/bin/env python3
"""Play a round robin of the engine at ratings 200 points apart, and print what each scores against the one below.

The scale is right if that is 76%. Pairs more than 400 points apart say little, so the ratings play in groups of three.
"""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

STEP = 200


def play(arguments: argparse.Namespace, ratings: list[int]) -> Counter[tuple[int, int]]:
    """The points of each rating against each other."""
    engines = [word for rating in ratings for word in ["--engine", f"name={rating}", f"option.rating={rating}"]]
    with tempfile.TemporaryDirectory() as folder:
        command = [arguments.engine, "match", "--variant", arguments.variant, "--games", str(arguments.games)]
        # The node limit replaces the default second a move, so the machine's load does not change the games.
        command += [
            "--openings",
            arguments.openings,
            "--repeat-openings",
            "--each",
            "nodes=10000000",
            "option.hash=4",
            *engines,
        ]
        subprocess.run([*command, "--out", f"{folder}/match"], check=True, stdout=subprocess.DEVNULL)
        games = [json.loads(line) for line in Path(folder, "match", "games.jsonl").read_text().splitlines()]
    halves: Counter[tuple[int, int]] = Counter()
    for game in games:
        first, second = map(int, game["players"])
        first_halves = {"draw": 1, "black": 2, "south": 2}.get(game["winner"], 0)
        halves.update({(first, second): first_halves, (second, first): 2 - first_halves})
    return halves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("--variant", default="othello")
    parser.add_argument("--games", type=int, default=400, help="for each pair")
    parser.add_argument("--openings", default="random:2", help="from 1800 up, give even ones, or games repeat")
    parser.add_argument("--lowest", type=int, default=0)
    parser.add_argument("--highest", type=int, default=2400)
    arguments = parser.parse_args()
    for low in range(arguments.lowest, arguments.highest - STEP, 2 * STEP):
        middle, high = low + STEP, low + 2 * STEP
        halves = play(arguments, [low, middle, high])
        pairs = [(middle, low), (high, middle), (high, low)]
        print(
            "; ".join(f"{a} against {b}: {halves[a, b] / (halves[a, b] + halves[b, a]):.1%}" for a, b in pairs),
            flush=True,
        )


if __name__ == "__main__":
    main()
