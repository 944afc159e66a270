"""The plain data that the engine and reviews share."""

from dataclasses import dataclass
from typing import Any

from . import _pickling


@dataclass(frozen=True)
class _Data:
    def __reduce__(self) -> tuple[Any, ...]:
        return _pickling.reduce(type(self), vars(self))


@dataclass(frozen=True)
class Reason(_Data):
    """Why a move is bad, or good."""

    __module__ = "sowflip"

    kind: str
    """What it is about, such as "corner" or "capture"."""
    text: str
    """The rest of a sentence about the move, such as "lets White take h8"."""
    places: list[str]
    """The squares or pits concerned."""
    line: list[str]
    """The moves that show it, beginning with that move or with the one that it is compared with."""


@dataclass(frozen=True)
class Prediction(_Data):
    """What a person would play."""

    __module__ = "sowflip"

    moves: dict[str, float]
    """Every legal move with its probability, likeliest first."""
    win_chance: float
    """The chance that the side to move wins against an equal. A draw counts half."""
