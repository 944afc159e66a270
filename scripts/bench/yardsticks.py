#!/usr/bin/env python3
"""Place well-known simple players on Sowflip's rating scale. It needs `pip install open-spiel`.

A player first plays a few games against a guess, and then the rest against the rating that those suggest.
"""

import argparse
import json
import math
import random
import subprocess
from collections.abc import Callable
from functools import partial

import pyspiel  # type: ignore[import-not-found, import-untyped, unused-ignore]

# OpenSpiel's name for each game, and the action of each side's first pit.
GAMES = {"othello": ("othello", [0, 0]), "abapa": ("oware", [0, 0]), "kalah": ("mancala", [1, 8])}
SIMULATIONS = 100


class Engine:
    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin)
        reply = "".join(iter(self.process.stdout.readline, "\n"))
        if not reply.startswith("="):
            raise RuntimeError(f"{command}: {reply}")
        return reply[1:].strip()


# A player is given the engine, which holds the game, with the moves so far and its own side.
Player = Callable[[Engine, list[str], int], str]


def greedy(engine: Engine, _moves: list[str], side: int) -> str:
    """It has as many discs or seeds as possible after its move."""

    def score_after(move: str) -> tuple[int, float]:
        engine.ask(f"play {move}")
        score = json.loads(engine.ask("state"))["score"][side]
        engine.ask("undo")
        return score, random.random()

    return max(engine.ask("legal").split(), key=score_after)


def tree_search(variant: str, engine: Engine, moves: list[str], _side: int) -> str:
    name, first_actions = GAMES[variant]

    def action(move: str) -> int:
        if variant != "othello":
            return first_actions[move.islower()] + "abcdef".index(move.lower())
        return 64 if move == "pass" else "abcdefgh".index(move[0]) + 8 * (int(move[1]) - 1)

    rules, seed = pyspiel.load_game(name), random.randrange(2**31)
    state = rules.new_initial_state()
    for move in moves:
        state.apply_action(action(move))
    rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
    chosen = pyspiel.MCTSBot(rules, rollouts, 2, SIMULATIONS, 100, False, seed, False).step(state)
    return next(move for move in engine.ask("legal").split() if action(move) == chosen)


def gtp_engine(other: Engine, _engine: Engine, moves: list[str], side: int) -> str:
    other.ask("clear_board")
    for ply, move in enumerate(moves):
        if move != "pass":
            other.ask(f"play {'bw'[ply % 2]} {move}")
    return other.ask(f"genmove {'bw'[side]}").lower()


def points(engine: Engine, variant: str, player: Player, side: int) -> float:
    """The player's result in one game, which begins with two random moves."""
    engine.ask(f"newgame {variant}")
    while not (state := json.loads(engine.ask("state")))["over"]:
        if len(state["moves"]) < 2 or len(state["legal"]) == 1:
            engine.ask(f"play {random.choice(state['legal'])}")
        elif (state["turn"] in ("white", "north")) == side:
            engine.ask(f"play {player(engine, state['moves'], side)}")
        else:
            engine.ask("genmove")
    return 0.5 if state["winner"] == "draw" else float((state["winner"] in ("white", "north")) == side)


def rate(engine: Engine, variant: str, player: Player, games: int) -> int:
    rating = 800
    for count in [games // 10, games // 10, games]:
        engine.ask(f"setoption rating {rating}")
        # Half a point for each side keeps the odds finite.
        won = 0.5 + sum(points(engine, variant, player, game % 2) for game in range(count))
        rating = max(0, round(rating + 400 * math.log10(won / (count + 1 - won))))
    return rating


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("--rhino", metavar="PATH", help="also rate gtp-rhino")
    parser.add_argument("--games", type=int, default=100)
    arguments = parser.parse_args()
    engine = Engine(arguments.engine, "--set", "hash=4")
    for variant in GAMES:
        players: dict[str, Player] = {"greedy": greedy, f"MCTS {SIMULATIONS}": partial(tree_search, variant)}
        for level in ["1", "3"] if arguments.rhino and variant == "othello" else []:
            players[f"gtp-rhino level {level}"] = partial(gtp_engine, Engine(arguments.rhino, "-l", level))
        for name, player in players.items():
            print(f"{variant}, {name}: {rate(engine, variant, player, arguments.games)}", flush=True)


if __name__ == "__main__":
    main()
