#!/usr/bin/env python3
"""Show how long the games of some files stay in the engine's opening book."""

import argparse
import json
import subprocess
import sys
from itertools import islice
from statistics import mean
from typing import Any

PLIES = (4, 6, 8, 10, 12, 16, 20)


def plies_in_book(engine: list[str], games: list[dict[str, Any]]) -> list[int]:
    """For each game, how many of its moves lead, one after another, to positions that the book has."""
    scripts = [f"newgame {game['variant']}\n" + "".join(f"play {m}\nbook\n" for m in game["moves"]) for game in games]
    replies = iter(subprocess.check_output(engine, input="".join(scripts), text=True).split("\n\n"))
    lengths = []
    for number, script in enumerate(scripts, 1):
        own = list(islice(replies, script.count("\n")))
        if refusal := next((reply for reply in own if reply.startswith("?")), None):
            sys.exit(f"game {number}: the engine said {refusal!r}")
        listings = own[2::2]
        lengths.append(next((ply for ply, moves in enumerate(listings) if "score" not in moves), len(listings)))
    return lengths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("files", nargs="+", help="games from the usual start, in any format that `convert` reads")
    parser.add_argument("--book", default="builtin", help="a book file to ask instead of the built-in one")
    arguments = parser.parse_args()
    convert = [arguments.engine, "convert", *arguments.files, "--to", "jsonl"]
    games = [json.loads(line) for line in subprocess.check_output(convert, text=True).splitlines()]
    engine = [arguments.engine, "--set", f"bookfile={arguments.book}"]
    lengths = plies_in_book(engine, games)

    print(f"{len(games)} games stay in the book for {mean(lengths):.1f} plies on average")
    print("after ply", *(f"{ply:4}" for ply in PLIES))
    print("still in ", *(f"{mean(length >= ply for length in lengths):4.0%}" for ply in PLIES))


if __name__ == "__main__":
    main()
