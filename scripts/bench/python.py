#!/usr/bin/env python3
"""Time the Python package: random games beside OpenSpiel, and `analyze_many` beside `sowflip analyze`.

It needs `pip install ./python open-spiel`. Run it on a quiet machine.
"""

import argparse
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]
import sowflip  # type: ignore[import-not-found, unused-ignore]

# OpenSpiel's names for the same rules.
PEERS = {"othello": "othello", "abapa": "oware", "kalah": "mancala"}
GAMES_PER_ROUND = 300
ROUNDS = 21
BATCH_ROUNDS = 5


def by_actions(variant: str, choice: Callable[[list[int]], int]) -> int:
    moves = 0
    for _ in range(GAMES_PER_ROUND):
        game = sowflip.Game(variant)
        while not game.is_over:
            game.play(choice(game.legal_actions()))
            moves += 1
    return moves


def by_names(variant: str, choice: Callable[[list[str]], str]) -> int:
    moves = 0
    for _ in range(GAMES_PER_ROUND):
        game = sowflip.Game(variant)
        while not game.is_over:
            game.play(choice(game.legal_moves()))
            moves += 1
    return moves


def in_openspiel(variant: str, choice: Callable[[list[int]], int]) -> int:
    moves, rules = 0, pyspiel.load_game(PEERS[variant])
    for _ in range(GAMES_PER_ROUND):
        state = rules.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
            moves += 1
    return moves


def moves_per_second(loop: Callable[..., int], variant: str, seed: int) -> float:
    started = time.process_time()
    moves = loop(variant, random.Random(seed).choice)
    return moves / (time.process_time() - started)


def compare_random_games() -> None:
    """The loops take turns, and play the same games. The times include `random.choice`."""
    print("thousands of moves a second  OpenSpiel     by actions       by names")
    for variant in PEERS:
        loops = in_openspiel, by_actions, by_names
        rounds = [[moves_per_second(loop, variant, seed) for loop in loops] for seed in range(ROUNDS)]
        peer, *ours = (statistics.median(speeds) for speeds in zip(*rounds, strict=True))
        print(f"{variant:28} {peer / 1000:9.0f}", *(f"{speed / 1000:7.0f} {speed / peer:5.1f}x" for speed in ours))


def random_positions(count: int) -> list[sowflip.Game]:
    rng = random.Random(1)
    games: list[sowflip.Game] = []
    while len(games) < count:
        game = sowflip.Game("othello")
        for _ in range(rng.randrange(10, 40)):
            if not game.is_over:
                game.play(rng.choice(game.legal_actions()))
        games.append(sowflip.Game("othello", game.position))
    return games


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def compare_batches(program: str, threads: int) -> None:
    print(f"\nseconds on {threads} threads      sowflip analyze   analyze_many")
    for count, depth in (100_000, 2), (5_000, 6), (100, 12):
        games = random_positions(count)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "positions.obf")
            file.write_text("".join(f"{game.position};\n" for game in games))
            command = [program, "analyze", str(file), "--json", f"--threads={threads}", f"--set=depth={depth}"]
            works = (
                partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL),
                partial(sowflip.analyze_many, games, depth=depth, threads=threads),
            )
            rounds = [[seconds(work) for work in works] for _ in range(BATCH_ROUNDS)]
        theirs, ours = (min(times) for times in zip(*rounds, strict=True))
        print(f"{count:7} positions, depth {depth:2} {theirs:13.3f} {ours:7.3f} {ours / theirs:5.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", help="the native sowflip binary; without it, only the games are timed")
    parser.add_argument("--threads", type=int, default=2, help="for the batches (default: %(default)s)")
    arguments = parser.parse_args()
    compare_random_games()
    if arguments.program:
        compare_batches(arguments.program, arguments.threads)


if __name__ == "__main__":
    main()
