"""Puzzles, repertoires and endgames to practise."""

from collections.abc import Iterable
from dataclasses import dataclass

from . import _limits, _native
from ._engine import Engine, Option, _searcher_on_all_cores
from ._native import Game, Record

Games = Game | Record | Iterable[Game | Record]

# The largest size that the compiled module can be asked for. It refuses far smaller ones, with the reason.
_MAX_SIZE = 255


def _records(games: Games) -> list[Record]:
    several = [games] if isinstance(games, (Game, Record)) else games
    return [Record(game) if isinstance(game, Game) else game for game in several]


def puzzles(games: Games, *, side: str | None = None, **options: Option) -> list[Record]:
    """A puzzle for each clear mistake in the games, as `sowflip puzzles` makes them.

    With a `side`, only its mistakes count. `options` are the engine's, and `depth`, `nodes` or `movetime` among them
    limits the first search of each move. `threads` is one for each core by default.
    """
    return _searcher_on_all_cores(options).puzzles(_records(games), side)


@dataclass(frozen=True)
class Answer:
    """What a drill says to a move."""

    __module__ = "sowflip"

    is_accepted: bool
    """Whether the move has been played. If not, try another."""
    grade: str
    """It is "right" or "wrong", or in an endgame one of the grades of the protocol's `judge`."""
    text: str
    """A sentence for the person who made the move."""
    reply: list[str]
    """What was played after the move, up to the person's next turn."""


class Drill:
    """Shows a position, accepts some of its moves, and replies. What was missed comes back sooner.

    `games` are puzzles or a repertoire. Without a `side`, the person takes the one that starts each game. `options` are
    those of the engine that judges endgames.
    """

    __module__ = "sowflip"

    def __init__(self, games: Games, *, side: str | None = None, **options: Option) -> None:
        self._drill = _native.Drill(_records(games), side)
        self._engine = Engine(**options)

    @classmethod
    def endgames(cls, variant: str = "othello", left: int | None = None, **options: Option) -> "Drill":
        """An endless drill of endgames from the engine's own play, with `left` empty squares or seeds."""
        size = None if left is None else min(_limits.count("left", left), _MAX_SIZE)
        drill = cls.__new__(cls)
        drill._drill = _native.Drill.endgames(variant, size)
        drill._engine = Engine(**options)
        return drill

    def next_exercise(self) -> Game:
        """Begin the next exercise, in a new round if none is left. A question that is still open counts as missed."""
        self._drill.next_exercise(self._engine._searcher)
        return self.game

    def play(self, move: str | int) -> Answer:
        """Judge a move. If it is accepted, it is played with the reply. An illegal move raises ValueError."""
        return Answer(*self._drill.play(self._engine._searcher, move))

    def hint(self) -> list[str]:
        """At least one accepted move. Asking counts as a miss."""
        return self._drill.hint(self._engine._searcher)

    @property
    def game(self) -> Game:
        """A copy of the exercise's game as it stands."""
        return self._drill.game()

    @property
    def comment(self) -> str | None:
        """What the records say about the start of the exercise, or about the last move tried and its reply."""
        return self._drill.comment()

    @property
    def is_asking(self) -> bool:
        """Whether the exercise waits for a move."""
        return self._drill.is_asking()

    @property
    def left(self) -> int:
        """How many positions are still to be answered in this round. It is 0 in an endless drill."""
        return self._drill.left()

    @property
    def total(self) -> int:
        """How many positions the drill can ask. It is 0 in an endless drill."""
        return self._drill.total()

    @property
    def progress(self) -> str:
        """What the person knows, as a line of JSON. Store it, and set it again to go on."""
        return self._drill.progress()

    @progress.setter
    def progress(self, json: str) -> None:
        self._drill.set_progress(json)

    def __repr__(self) -> str:
        return f"<Drill, {self.left} of {self.total} to go>" if self.total else "<Drill of endgames>"
