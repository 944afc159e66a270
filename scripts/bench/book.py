#!/usr/bin/env python3
"""Show how long the games of some files stay in the engine's opening book."""

import argparse
import json
import subprocess
import sys
from statistics import mean

PLIES = (4, 6, 8, 10, 12, 16, 20)


def plies_in_book(engine: list[str], variant: str, moves: list[str]) -> int:
    """How many of the game's moves lead, one after another, to positions that the book has."""
    commands = f"newgame {variant}\n" + "".join(f"play {move}\nbook\n" for move in moves)
    replies = subprocess.check_output(engine, input=commands, text=True).split("\n\n")
    if refusal := next((reply for reply in replies if reply.startswith("?")), None):
        sys.exit(f"{' '.join(moves)}: the engine said {refusal!r}")
    return next((ply for ply, reply in enumerate(replies[2::2]) if "score" not in reply), len(moves))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("files", nargs="+", help="games from the usual start, in any format that `convert` reads")
    parser.add_argument("--book", default="builtin", help="a book file to ask instead of the built-in one")
    arguments = parser.parse_args()
    convert = [arguments.engine, "convert", *arguments.files, "--to", "jsonl"]
    games = [json.loads(line) for line in subprocess.check_output(convert, text=True).splitlines()]
    engine = [arguments.engine, "--set", f"bookfile={arguments.book}"]
    lengths = [plies_in_book(engine, game["variant"], game["moves"]) for game in games]

    print(f"{len(games)} games stay in the book for {mean(lengths):.1f} plies on average")
    print("after ply", *(f"{ply:4}" for ply in PLIES))
    print("still in ", *(f"{mean(length >= ply for length in lengths):4.0%}" for ply in PLIES))


if __name__ == "__main__":
    main()
