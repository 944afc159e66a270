#!/usr/bin/env python3
"""Play the engine with its book against itself without, from the start. Run it on a quiet machine.

A match plays each opening only twice, so every pair of games is a separate match with its own seed. Each pair also has
its own time control. With a single one, the side without the book repeats a few lines, and the score is unstable.
"""

import argparse
import json
import subprocess
import tempfile
from math import isqrt, sqrt
from pathlib import Path
from statistics import mean, stdev
from typing import Any

Game = dict[str, Any]
FIRST_SIDES = ("black", "south")
OPENING_PLIES = 12


def play_pair(arguments: argparse.Namespace, seed: int) -> list[Game]:
    shortest, longest = arguments.clocks
    clock = shortest * (longest / shortest) ** (seed / (arguments.pairs - 1))
    with tempfile.TemporaryDirectory() as folder:
        command = [arguments.engine, "match", "--variant", arguments.variant, "--seed", str(seed), "--out", folder]
        command += ["--games", "2", "--concurrency", "2", "--openings", "random:0"]
        command += ["--each", f"tc={clock:.3f}", "timemargin=1000"]
        command += ["--engine", "name=book", f"option.bookfile={arguments.book}", "--engine", "option.book=off"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return [json.loads(line) for line in Path(folder, "games.jsonl").read_text().splitlines()]


def points(game: Game) -> float:
    """The points that the side with the book scored."""
    if game["winner"] == "draw":
        return 0.5
    return float(game["players"][game["winner"] not in FIRST_SIDES] == "book")


def canonical_moves(game: Game) -> tuple[str, ...]:
    """The moves in a form that is equal for games that are mirror images of each other."""
    if not game["variant"].startswith("othello"):
        return tuple(game["moves"])
    last = isqrt(len(game["start"].split()[0])) - 1
    squares = [(ord(move[0]) - ord("a"), int(move[1:]) - 1) for move in game["moves"] if move != "pass"]
    rotated = [(last - x, last - y) for x, y in squares]
    return tuple(map(str, min(squares, rotated, [(y, x) for x, y in squares], [(y, x) for x, y in rotated])))


def report(title: str, pairs: list[list[Game]]) -> None:
    games = [game for pair in pairs for game in pair]
    results = [points(game) for game in games]
    distinct_games = set(map(canonical_moves, games))
    openings = {moves[:OPENING_PLIES] for moves in distinct_games}
    margin = 1.96 * stdev(mean(map(points, pair)) for pair in pairs) / sqrt(len(pairs))
    print(f"{title}: {len(games)} games, {len(distinct_games)} of them different, in {len(openings)} openings")
    print(f"  the book won {results.count(1)}, drew {results.count(0.5)} and lost {results.count(0)}")
    print(f"  score {mean(results):.1%} ± {margin:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("--variant", default="othello")
    parser.add_argument("--book", default="builtin", help="a book file to play instead of the built-in one")
    parser.add_argument("--pairs", type=int, default=200, metavar="N", help="pairs of games; at least 4")
    parser.add_argument(
        "--clocks", type=float, nargs=2, default=(0.25, 4), metavar="SECONDS", help="the shortest and the longest"
    )
    arguments = parser.parse_args()
    if arguments.pairs < 4:
        parser.error("--pairs must be at least 4")
    if not 0 < arguments.clocks[0] <= arguments.clocks[1]:
        parser.error("--clocks must be above 0, the shortest first")
    pairs = [play_pair(arguments, seed) for seed in range(arguments.pairs)]
    report("all clocks", pairs)
    report("the shorter half", pairs[: len(pairs) // 2])
    report("the longer half", pairs[len(pairs) // 2 :])


if __name__ == "__main__":
    main()
