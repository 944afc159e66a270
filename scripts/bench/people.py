#!/usr/bin/env python3
"""Measure how well `predict` foresees the moves and results of games that people have played."""

import argparse
import json
import math
import subprocess
import time
from collections import defaultdict
from statistics import mean
from typing import Any

# The moves are scored on these plies, which leave out the best-known openings and the last few squares.
PLIES = range(12, 54)
BINS = 10


def read_games(engine: str, files: list[str]) -> list[dict[str, Any]]:
    text = subprocess.check_output([engine, "convert", *files, "--to", "jsonl"], text=True, stderr=subprocess.DEVNULL)
    return [json.loads(line) for line in text.splitlines()]


def predictions(engine: str, games: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One prediction for each move of each game."""
    commands = "".join(
        f"newgame {game['variant']}\n" + "".join(f"predict\nplay {move}\n" for move in game["moves"]) for game in games
    )
    replies = subprocess.check_output([engine, "--set", "json=on"], input=commands, text=True).splitlines()
    return [json.loads(reply.removeprefix("=")) for reply in replies if '"win_chance"' in reply]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("files", nargs="+", help="whole games of Othello")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use only one game in N")
    arguments = parser.parse_args()
    games = read_games(arguments.engine, arguments.files)[:: arguments.every]
    started = time.monotonic()
    answers = predictions(arguments.engine, games)
    print(f"{len(games)} games; {1000 * (time.monotonic() - started) / len(answers):.2f} ms for each prediction")

    hits: list[bool] = []
    surprises: list[float] = []
    results: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    turns = [(game, ply, move) for game in games for ply, move in enumerate(game["moves"])]
    for (game, ply, move), answer in zip(turns, answers, strict=True):
        probabilities = {each["move"]: each["probability"] for each in answer["moves"]}
        if ply in PLIES and len(probabilities) > 1:
            hits.append(answer["moves"][0]["move"] == move)
            surprises.append(-math.log(probabilities[move]))
        points = {"draw": 0.5, ["black", "white"][ply % 2]: 1.0}.get(game["winner"], 0.0)
        results[min(int(answer["win_chance"] * BINS), BINS - 1)].append((answer["win_chance"], points))
    print(f"{len(hits)} choices: {mean(hits):.1%} foreseen, log loss {mean(surprises):.3f}")
    for _, pairs in sorted(results.items()):
        expected, scored = (mean(column) for column in zip(*pairs, strict=True))
        print(f"expected {expected:.1%}, scored {scored:.1%} in {len(pairs)} positions")


if __name__ == "__main__":
    main()
