#!/usr/bin/env python3
"""Compare the engine's searches and its book with reference values of Othello openings.

Each line of the file is a JSON object with a `position`, its `value` for the mover, and the values of its `moves`.
"""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

# A move that gives away this many discs, by the reference, is a mistake.
MISTAKE = 1.0


@dataclass
class Reference:
    position: str
    value: float
    moves: dict[str, float]

    def loss(self, move: str) -> float | None:
        """What a move gives away, or None if the reference has no value for it."""
        return max(self.moves.values()) - self.moves[move] if move in self.moves else None


def describe_losses(losses: list[float | None]) -> str:
    known = [loss for loss in losses if loss is not None]
    if not known:
        return "no moves with a value"
    mistakes = mean(loss >= MISTAKE for loss in known)
    return f"{mistakes:.1%} of {len(known)} moves lose a disc or more, mean loss {mean(known):.3f}"


def measure_search(engine: str, references: list[Reference], nodes: int) -> None:
    positions = "".join(f"{reference.position}\n" for reference in references)
    command = [engine, "analyze", "-", "--json", "--set", f"nodes={nodes}"]
    output = subprocess.run(command, input=positions, text=True, check=True, capture_output=True).stdout
    pairs = list(zip(references, (json.loads(line)["moves"][0] for line in output.splitlines()), strict=True))
    error = mean(abs(best["score"] - reference.value) for reference, best in pairs)
    losses = [reference.loss(best["move"]) for reference, best in pairs]
    print(f"{nodes:,} nodes: mean error {error:.3f}; {describe_losses(losses)}", flush=True)


def measure_book(engine: str, references: list[Reference]) -> None:
    commands = "".join(f"setposition {reference.position}\nbook\n" for reference in references)
    replies = subprocess.check_output([engine, "--set", "json=on"], input=commands, text=True).split("\n\n")
    first: list[float | None] = []
    recommended: list[float | None] = []
    for reference, reply in zip(references, replies[1::2], strict=True):
        moves = [move["move"] for move in json.loads(reply.removeprefix("="))["moves"] if move["recommended"]]
        first += map(reference.loss, moves[:1])
        recommended += map(reference.loss, moves)
    print(f"the book's first choices: {describe_losses(first)}")
    print(f"all that it recommends: {describe_losses(recommended)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("file", type=Path)
    parser.add_argument("--nodes", type=int, nargs="*", default=[320_000], metavar="N")
    arguments = parser.parse_args()
    references = [Reference(**json.loads(line)) for line in arguments.file.read_text().splitlines()]
    for nodes in arguments.nodes:
        measure_search(arguments.engine, references, nodes)
    measure_book(arguments.engine, references)


if __name__ == "__main__":
    main()
