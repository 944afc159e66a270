#!/usr/bin/env python3
"""Spawn Sowflip and play whole games against it, choosing our own moves at random."""

import argparse
import json
import random
import subprocess
import sys
from typing import Any, Self


class EngineError(Exception):
    """The engine refused a command, or is gone."""


class Engine:
    """A Sowflip process, spoken to in its native protocol. Use it in a `with` block."""

    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen([path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        assert self.process.stdin and self.process.stdout
        self.commands, self.replies = self.process.stdin, self.process.stdout

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def send(self, command: str) -> None:
        print(command, file=self.commands, flush=True)

    def receive(self) -> str:
        """Read one reply: `= answer` or `? error`, up to an empty line."""
        reply = ""
        while (line := self.replies.readline()) != "\n":
            if not line:
                raise EngineError("the engine exited")
            reply += line
        if not reply.startswith("="):
            raise EngineError(reply[1:].strip())
        return reply[1:].strip()

    def ask(self, command: str) -> str:
        self.send(command)
        return self.receive()

    def state(self) -> Any:
        return json.loads(self.ask("state"))


def play(engine: Engine, variant: str) -> None:
    """Play the side that starts. The client needs no rules: `state` has them all."""
    engine.ask(f"newgame {variant}")
    our_side = engine.state()["turn"]
    while not (state := engine.state())["over"]:
        if state["turn"] == our_side:
            engine.ask(f"play {random.choice(state['legal'])}")
        else:
            engine.ask("genmove")
    print(" ".join(state["moves"]), engine.ask("board"), sep="\n", end="\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("variants", nargs="*", help="the variants to play (default: each)")
    arguments = parser.parse_args()
    try:
        with Engine(arguments.engine) as engine:
            engine.ask("setoption movetime 50")
            for variant in arguments.variants or engine.ask("variants").split():
                play(engine, variant)
    except (EngineError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
