#!/usr/bin/env python3
"""Spawn Sowflip, play whole games against it with random moves of our own, and study them as a GUI would."""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Callable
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

    def receive(self, on_info: Callable[[str], None] = lambda _: None) -> str:
        """Read one reply: any `info` lines, then `= answer` or `? error`, up to an empty line."""
        reply = ""
        while (line := self.replies.readline()) != "\n":
            if not line:
                raise EngineError("the engine exited")
            if not reply and line.startswith("info "):
                on_info(line.removeprefix("info "))
            else:
                reply += line
        if not reply.startswith("="):
            raise EngineError(reply[1:].strip())
        return reply[1:].strip()

    def ask(self, command: str) -> str:
        self.send(command)
        return self.receive()

    def state(self) -> Any:
        return json.loads(self.ask("state"))


def describe(last: Any) -> str:
    """Describe everything that a move did, in the order in which a GUI would animate it."""
    parts = [f"{key} {' '.join(last[key])}" for key in ("flipped", "sown", "captured", "spared") if last.get(key)]
    for sweep in last.get("swept", []):
        parts.append(f"{sweep['side']} sweeps {sweep['seeds']} from {' '.join(sweep['pits'])}")
    parts += ["moves again"] if last.get("again") else []
    return "; ".join([f"{last['side']} plays {last['move']}", *parts])


def play(engine: Engine, variant: str) -> None:
    """Play the side that starts. The client needs no rules: `state` lists the legal moves."""
    engine.ask(f"newgame {variant}")
    state = engine.state()
    our_side = state["turn"]
    while not state["over"]:
        if state["turn"] == our_side:
            # A GUI shows the `info` lines until its user clicks. The click's command ends the analysis.
            engine.send("analyze live")
            engine.send(f"play {random.choice(state['legal'])}")
            engine.receive()
            engine.receive()
        else:
            engine.ask("genmove")
        state = engine.state()
        print(describe(state["last"]))
    print(engine.ask("board"), f"opening: {state['opening'] or 'unnamed'}", sep="\n")


def show_progress(info: str) -> None:
    progress = json.loads(info)
    print(end="\n" if progress["reviewed"] == progress["of"] else ".", flush=True)


def study(engine: Engine) -> None:
    """Review the game, go back to our worst move, and put the best one beside it as a variation."""
    engine.send("review exact 12")
    worst = json.loads(engine.receive(show_progress))["totals"][0]["worst"]
    if worst:
        engine.ask(f"goto {worst['number'] - 1}")
        best = json.loads(engine.ask("analyze 1"))["moves"][0]
        print(f"our worst move was {worst['number']}. {worst['move']}, which lost {worst['loss']}")
        print(f"the engine plays {best['move']}: {best['score']:+} ({best['proof'] or 'an estimate'})")
        engine.ask(f"play {best['move']}")
        engine.ask("comment " + json.dumps("The engine's choice"))
    print(json.loads(engine.ask("export jsonl tree")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("variants", nargs="*", help="the variants to play (default: each)")
    arguments = parser.parse_args()
    try:
        with Engine(arguments.engine) as engine:
            variants = arguments.variants or engine.ask("variants").split()
            for option in ("movetime 20", "json on", "info on"):
                engine.ask(f"setoption {option}")
            for variant in variants:
                play(engine, variant)
                study(engine)
    except (EngineError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
