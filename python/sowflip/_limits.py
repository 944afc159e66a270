"""Checking the numbers that limit a search."""

import numbers
import operator
from collections.abc import Mapping
from typing import NamedTuple

# No search comes near this in plies or lines, and it fits in the engine's integers.
LARGE = 1 << 20

# A search under any of these limits ends within a fraction of a second.
_BRIEF = {"depth": 6, "nodes": 100_000, "movetime": 50}


class Limits(NamedTuple):
    depth: int | None
    nodes: int | None
    movetime: float | None
    is_brief: bool = False


def count(name: str, value: int, least: int = 1) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an int, not {type(value).__name__}")
    if value < least:
        raise ValueError(f"{name} must be at least {least}")
    return min(operator.index(value), LARGE)


def _amount(name: str, value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, (int, float, numbers.Real)):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not value >= 0:
        raise ValueError(f"{name} must be 0 or more")
    return min(value, 1 << 62)


def checked(depth: int | None, nodes: float | None, movetime: float | None) -> Limits:
    return Limits(
        None if depth is None else count("depth", depth),
        None if nodes is None else int(_amount("nodes", nodes)),
        None if movetime is None else _amount("movetime", movetime),
    )


def with_brevity(limits: Limits, options: Mapping[str, object]) -> Limits:
    """The limits of a search that takes those that are not given from `options`, where 0 means none."""
    for (name, brief), given in zip(_BRIEF.items(), limits, strict=False):
        limit = (options.get(name) or None) if given is None else given
        if isinstance(limit, (int, float)) and limit <= brief:
            return Limits(limits.depth, limits.nodes, limits.movetime, True)
    return limits
