#!/usr/bin/env python3
"""Count what `solve` proves where games of Oware first have few seeds, and play the proofs out if asked."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

RESULTS = ["loss", "draw", "win"]
SEEDS = 48


class Engine:
    """A session of the native protocol."""

    def __init__(self, program: str, settings: list[str]) -> None:
        command = [program, *(f"--set={setting}" for setting in ["book=off", "seed=1", *settings])]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = "".join(iter(self.process.stdout.readline, "\n") if self.process.poll() is None else [])
        if not reply.startswith("="):
            sys.exit(f"{command}: {reply}")
        return reply[1:].strip()

    def set_up(self, variant: str, position: str) -> None:
        self.ask(f"newgame {variant}")
        self.ask(f"setposition {position}")


def endgames(referee: Engine, file: Path, seeds: int) -> Iterator[tuple[str, str]]:
    """Each game's variant and first position with so few seeds. A capture led to it, so its history does not count."""
    for game in map(json.loads, file.read_text().splitlines()):
        referee.set_up(game["variant"], game["start"])
        for move in game["moves"]:
            state = json.loads(referee.ask("state"))
            if SEEDS - sum(state["score"]) <= seeds:
                yield game["variant"], state["position"]
                break
            referee.ask(f"play {move}")


def play_out(referee: Engine, players: list[Engine], variant: str, position: str) -> int:
    """The result for the first of the players, who moves first, as an index into RESULTS."""
    for engine in [referee, *players]:
        engine.set_up(variant, position)
    side = json.loads(referee.ask("state"))["turn"]
    while not (state := json.loads(referee.ask("state")))["over"]:
        mover, waiter = players if state["turn"] == side else reversed(players)
        move = mover.ask("genmove")
        for engine in [referee, waiter]:
            engine.ask(f"play {move}")
    return 2 if state["winner"] == side else 1 if state["winner"] in (None, "draw") else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("games", type=Path, nargs="+", help="the games.jsonl of a match")
    parser.add_argument("--seeds", type=int, default=10, help="the most seeds on the board (default: %(default)s)")
    parser.add_argument("--tablebase", default="builtin", help="the option's value (default: %(default)s)")
    parser.add_argument("--play", metavar="NAME=VALUE", help="play each proof out with this limit, such as depth=1")
    parser.add_argument("--defence", metavar="NAME=VALUE", default="nodes=20000", help="(default: %(default)s)")
    arguments = parser.parse_args()

    table = f"tablebase={arguments.tablebase}"
    referee, solver = Engine(arguments.engine, ["json=on"]), Engine(arguments.engine, [table, "json=on"])
    # The prover is a process of its own, so it knows nothing of what `solve` found.
    prover = Engine(arguments.engine, [table, arguments.play or "depth=1"])
    defender = Engine(arguments.engine, [table, arguments.defence])
    broken = 0
    for file in arguments.games:
        answers: Counter[str] = Counter()
        played, seconds = 0, 0.0
        for variant, position in endgames(referee, file, arguments.seeds):
            solver.set_up(variant, position)
            reply = json.loads(solver.ask("solve"))
            best = reply["moves"][0]
            result = best["result"]
            least, most = result or best.get("at_least", "loss"), result or best.get("at_most", "win")
            answers[result or f"unknown ({least} to {most})"] += 1
            seconds += reply["seconds"]
            if arguments.play and least != "loss":
                played += 1
                if play_out(referee, [prover, defender], variant, position) < RESULTS.index(least):
                    broken += 1
                    print(f"not kept: at least a {least} in {variant} {position}")
            if arguments.play and most != "win":
                played += 1
                if play_out(referee, [defender, prover], variant, position) > RESULTS.index(most):
                    broken += 1
                    print(f"not kept: at most a {most} in {variant} {position}")
        total = answers.total()
        unknown = total - sum(answers[result] for result in RESULTS)
        print(f"{file}: {unknown} of {total} unknown, {unknown / max(total, 1):.1%}, in {seconds:.1f} s")
        print("  " + ", ".join(f"{count} {answer}" for answer, count in sorted(answers.items())), flush=True)
        if arguments.play:
            print(f"  {played} proofs played out")
    sys.exit(f"{broken} proofs were not kept" if broken else 0)


if __name__ == "__main__":
    main()
