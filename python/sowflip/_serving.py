"""Turning a function into an engine."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress

from . import _native
from ._native import Game


def serve(
    choose: Callable[..., str | int], *, name: str | None = None, variant: str | None = None, limits: bool = False
) -> None:
    """Speak the protocol on stdin and stdout, with `choose` making the moves, until `quit` or the end of the input.

    `choose(game)` gets a copy of a game that is not over, and returns a move's name or action number. With `limits` it
    also gets the keywords `depth`, `nodes` and `movetime`, as `Engine.choose` takes them. Under a clock, `movetime` is
    this move's share. An exception or an illegal move is printed on stderr, and the client gets an error reply.

    `name` is the script's by default. `variant` is played until the client names another. Whatever is printed
    meanwhile goes to stderr.
    """
    if not callable(choose):
        raise TypeError(f"choose must be a function, not {type(choose).__name__}")
    if name is None:
        name = os.path.splitext(os.path.basename(sys.argv[0]))[0]

    def ask(game: Game, **given: float | None) -> str | int:
        return choose(game, **given) if limits else choose(game)

    # A client that has gone away is no failure.
    with suppress(BrokenPipeError), _only_we_write_to_stdout() as write:
        _native.serve(ask, write, name, variant)


@contextmanager
def _only_we_write_to_stdout() -> Iterator[Callable[[str], None]]:
    """Send stdout to stderr, even for C code and child processes, and give a way to write to the real one."""
    real_stdout = os.dup(1)

    def write(line: str) -> None:
        rest = f"{line}\n".encode()
        while rest:
            rest = rest[os.write(real_stdout, rest) :]

    try:
        os.dup2(2, 1)
        # What was printed before now may still be in the buffer, and must not reach the client either.
        sys.stdout.flush()
        with redirect_stdout(sys.stderr):
            yield write
    finally:
        sys.stdout.flush()
        os.dup2(real_stdout, 1)
        os.close(real_stdout)
