"""The engine, and the analysis of many games at once."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from . import _limits, _native, _pickling
from ._data import Prediction, Reason
from ._native import Game, Line, Record

Option = int | float | bool | str | os.PathLike[str] | None
Progress = Callable[[list[Line]], object]

# The largest values of the options `threads` and `rating`.
_MAX_THREADS = 256
_MAX_RATING = 4000


def _option_text(name: str, value: Option) -> str:
    if value is None and name.lower() == "seed":
        return "random"
    if isinstance(value, (str, os.PathLike)):
        return os.fsdecode(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, float) or hasattr(value, "__index__"):
        return str(value)
    raise TypeError(f"{name} must be a number, a bool, a str or a path, not {type(value).__name__}")


def _searcher(options: dict[str, Option]) -> _native.Searcher:
    searcher = _native.Searcher()
    for name, value in options.items():
        searcher.set_option(name, _option_text(name, value))
    return searcher


def _searcher_on_all_cores(options: dict[str, Option]) -> _native.Searcher:
    return _searcher({"threads": min(_native.cores(), _MAX_THREADS), **options})


class Engine:
    """Chooses, values and proves moves, in games of any variant.

    It takes any option of the protocol, such as `threads`, `hash`, `level`, `rating`, `seed`, `book` or `tablebase`.

    A search ends at the first of its limits: `depth` in plies, `nodes`, or `movetime` in milliseconds. A limit that is
    not given comes from the options. With none at all, choosing or analysing takes about a second. `progress` is called
    with the best lines after each iteration. Other threads run during a search, and Ctrl-C stops it.

    An engine runs one search at a time. It remembers what it has found, so keep one for a whole game. A copy, a pickle
    or a forked process gets a new engine with the same options.
    """

    __module__ = "sowflip"

    def __init__(self, **options: Option) -> None:
        self._options = {name.lower(): value for name, value in options.items()}
        self._process = os.getpid()
        self._own_searcher = _searcher(self._options)

    @property
    def _searcher(self) -> _native.Searcher:
        # After a fork, the old searcher may be busy for ever, and would repeat its siblings' random choices.
        if self._process != os.getpid():
            self._own_searcher = _searcher(self._options)
            self._process = os.getpid()
        return self._own_searcher

    @property
    def options(self) -> dict[str, Option]:
        """A copy of the options that have been set."""
        return dict(self._options)

    def set_option(self, name: str, value: Option) -> None:
        """Set an option. A bad name or value raises ValueError and changes nothing."""
        self._searcher.set_option(name, _option_text(name, value))
        # One option may override another, so they are kept in the order in which they were last set.
        self._options.pop(name.lower(), None)
        self._options[name.lower()] = value

    def choose(
        self,
        game: Game,
        *,
        depth: int | None = None,
        nodes: float | None = None,
        movetime: float | None = None,
        progress: Progress | None = None,
    ) -> str:
        """The name of the move to play, at the set level or rating, and with the opening book."""
        limits = _limits.with_brevity(_limits.checked(depth, nodes, movetime), self._options)
        return self._searcher.choose(game, limits, progress)[0].move

    def analyze(
        self,
        game: Game,
        lines: int | None = None,
        *,
        moves: Iterable[str | int] | None = None,
        depth: int | None = None,
        nodes: float | None = None,
        movetime: float | None = None,
        progress: Progress | None = None,
    ) -> list[Line]:
        """The best `lines` moves at full strength, best first. Without `lines`, every move is valued.

        `moves` names the only moves to consider.
        """
        if isinstance(moves, str):
            moves = moves.split()
        named = [] if moves is None else list(moves)
        if moves is not None and not named:
            raise ValueError("moves is empty")
        count = _limits.LARGE if lines is None else _limits.count("lines", lines)
        limits = _limits.with_brevity(_limits.checked(depth, nodes, movetime), self._options)
        return self._searcher.analyze(game, named, count, limits, progress)

    def solve(
        self,
        game: Game,
        *,
        nodes: float | None = None,
        movetime: float | None = None,
        progress: Progress | None = None,
    ) -> Line:
        """The best move with its proven value. The options set no limit here.

        It raises TimeoutError if a limit or `stop` comes before the proof. In Oware it is the `result` that is proven,
        and that is None where repetitions decide the game and are too many for a proof.
        """
        return self._searcher.solve(game, _limits.checked(None, nodes, movetime), progress)[0]

    def evaluate(self, game: Game) -> float:
        """The network's value for the side to move, in discs or seeds, with no search."""
        return self._searcher.evaluate(game)

    def predict(self, game: Game, rating: int | None = None) -> Prediction:
        """What a person of that rating would play. Without one, it is an average tournament player."""
        if rating is not None and not 0 <= rating <= _MAX_RATING:
            raise ValueError(f"rating must be 0 to {_MAX_RATING}, not {rating}")
        moves, win_chance = self._searcher.predict(game, rating)
        return Prediction(dict(moves), win_chance)

    def why_good(self, game: Game, move: str | int) -> list[Reason]:
        """What a legal move does better than a worse one, for a hint. There may be no reason to give."""
        return [Reason(*fields) for fields in self._searcher.why_good(game, move)]

    def stop(self) -> None:
        """Make the running search answer now. Call it from another thread, or from `progress`."""
        self._searcher.stop()

    def forget(self) -> None:
        """Drop all that earlier searches have found, and start the random choices again from the `seed`."""
        self._searcher.forget()

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickling.reduce(type(self), self._options)


def analyze_many(
    games: Iterable[Game | Record],
    lines: int = 1,
    *,
    depth: int | None = None,
    nodes: float | None = None,
    movetime: float | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Option,
) -> list[list[Line]]:
    """For each game, the best `lines` moves in its last position, as `sowflip analyze` gives them.

    A game that is over has no lines. The limits are for each game, and are a million nodes if none is given. Under
    `depth` or `nodes`, an answer depends neither on the other games nor on the threads. `options` are the engine's,
    and `threads` is one for each core by default. `progress` is called with the number done and the total.
    """
    count, limits = _limits.count("lines", lines), _limits.checked(depth, nodes, movetime)
    searcher = _searcher_on_all_cores(options)
    # An iterator may give one game again and again, with a move played in between.
    held = games if isinstance(games, list) else (game.copy() if isinstance(game, Game) else game for game in games)
    positions = [game.game if isinstance(game, Record) else game for game in held]
    return searcher.analyze_many(positions, count, limits, progress)
