#!/usr/bin/env python3
"""Check that random games agree with OpenSpiel's, move for move. Needs `pip install open-spiel`."""

import argparse
import random
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

sys.path.insert(0, str(Path(__file__).parents[1]))
from example_client import Engine

SIDES = {"othello": ["black", "white"], "abapa": ["south", "north"], "kalah": ["south", "north"]}
GAMES = {"othello": "othello", "abapa": "oware", "kalah": "mancala"}
KALAH_PITS = dict(zip((1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13), "ABCDEFabcdef", strict=True))


def board(variant: str, peer: Any) -> str:
    """OpenSpiel's board in our notation, without the mover."""
    text = peer.observation_string(0)
    if variant == "othello":
        rows = re.findall(r"^\d ([-xo ]+) \d$", text, re.MULTILINE)
        return "".join(rows).replace(" ", "").upper()
    if variant == "kalah":
        north, stores, south = ([int(seeds) for seeds in re.findall(r"\d+", row)] for row in text.splitlines()[:3])
        if peer.is_terminal():  # OpenSpiel counts the last seeds for their owner, but leaves them in the pits.
            north, stores, south = [0] * 6, [stores[0] + sum(north), stores[1] + sum(south)], [0] * 6
        return "-".join(map(str, south + north[::-1] + stores[::-1]))
    _, captures, pits = text.split("|")
    return "-".join(pits.split() + captures.split())


def winner(variant: str, peer: Any) -> str:
    first, second = peer.returns()
    return "draw" if first == second else SIDES[variant][second > first]


def check_game(engine: Engine, variant: str, rng: random.Random) -> str:
    """Play one game in both programs, and say how it ended."""
    engine.ask(f"newgame {variant}")
    peer = pyspiel.load_game(GAMES[variant]).new_initial_state()
    while True:
        state, over = engine.state(), peer.is_terminal()
        name = KALAH_PITS.get if variant == "kalah" else peer.action_to_string
        actions = {str(name(action)): action for action in peer.legal_actions()}
        theirs = {
            "over": over,
            "legal": sorted(actions),
            "turn": None if over else SIDES[variant][peer.current_player()],
            "winner": winner(variant, peer) if over else None,
        }
        # At a majority OpenSpiel also shares out the seeds on the board, and we leave them.
        if state["reason"] != "majority":
            theirs["board"] = board(variant, peer)
        ours = state | {"legal": sorted(state["legal"]), "board": state["position"][:-2]}
        for key, value in theirs.items():
            if ours[key] != value:
                sys.exit(f"{variant} after {' '.join(state['moves'])}: {key} is {ours[key]}, in OpenSpiel {value}")
        if over:
            return str(state["reason"])
        move = rng.choice(state["legal"])
        engine.ask(f"play {move}")
        peer.apply_action(actions[move])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("--games", type=int, default=1000, help="games of each variant (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    with Engine(arguments.engine) as engine:
        for variant in GAMES:
            endings = Counter(check_game(engine, variant, rng) for _ in range(arguments.games))
            print(f"{variant}: {arguments.games} games agree; endings: {dict(endings)}")


if __name__ == "__main__":
    main()
