"""Reviewing a game."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from . import _limits
from ._data import Reason, _Data
from ._engine import Option, _searcher_on_all_cores
from ._native import Game, Record

T = TypeVar("T", bound=_Data)


def _from_json(kind: type[T], objects: list[dict[str, Any]]) -> list[T]:
    """The objects may have more keys than `kind` has fields."""
    return [kind(**{each.name: values[each.name] for each in fields(kind)}) for values in objects]


@dataclass(frozen=True)
class ReviewedMove(_Data):
    """A move that was played, beside the best one. Values are for its side, in discs or seeds."""

    __module__ = "sowflip"

    number: int
    """It counts from 1, passes included."""
    side: str
    move: str
    value: float
    result: str | None
    """In Oware, a proven "win" or "loss"."""
    best: str
    best_value: float
    best_result: str | None
    loss: float
    exact: bool
    """Whether both values are proven."""
    mark: str | None
    """It is "mistake", "blunder" or None."""
    line: list[str]
    """The best move, and the play that is expected after it."""
    given: bool
    """Whether it is an opening move that is not judged."""
    win_chance: float
    """Its side's chance of winning between people, after the move. A draw counts half."""
    reasons: list[Reason] = field(default_factory=list)
    """Why it is a mistake or a blunder, if that can be said."""


@dataclass(frozen=True)
class ReviewTotal(_Data):
    """How one side played, over the moves that it chose."""

    __module__ = "sowflip"

    loss: float
    endgame_loss: float
    moves: int
    best_moves: int
    mistakes: int
    blunders: int


@dataclass(frozen=True)
class Review(_Data):
    """Where a game was won and lost. Printing it gives the report of `sowflip review`."""

    __module__ = "sowflip"

    moves: list[ReviewedMove] = field(repr=False)
    totals: list[ReviewTotal]
    """The first player's, and the second's."""
    turning_points: list[int]
    """The numbers of the moves that changed who stands better."""
    annotated: Record
    """The record, with the values as comments and the better lines as variations."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def review(
    game: Game | Record,
    *,
    skip: int | None = None,
    exact_empties: int | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Option,
) -> Review:
    """Compare each move of a game with the best one.

    The first `skip` moves are not judged, and Othello is solved from `exact_empties` empty squares, or else from 22.
    `options` are the engine's, and `depth`, `nodes` or `movetime` among them limits each search. `threads` is one for
    each core by default. `progress` is called with the number of moves done and the total.
    """
    as_json, text, annotated = _searcher_on_all_cores(options).review(
        game if isinstance(game, Record) else Record(game),
        None if skip is None else _limits.count("skip", skip, least=0),
        None if exact_empties is None else _limits.count("exact_empties", exact_empties, least=0),
        progress,
    )
    values = json.loads(as_json)
    for move in values["moves"]:
        move["reasons"] = _from_json(Reason, move["reasons"])
    moves, totals = _from_json(ReviewedMove, values["moves"]), _from_json(ReviewTotal, values["totals"])
    return Review(moves, totals, values["turning_points"], annotated, text)
