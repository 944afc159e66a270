"""The format of every pickle: a version, and the arguments that make the object again.

Stored pickles name `restore` and this module, so neither may be renamed.
"""

import pickle
from collections.abc import Callable
from typing import Any, TypeVar

VERSION = 1

T = TypeVar("T")


def reduce(make: Callable[..., object], arguments: dict[str, Any]) -> tuple[Any, ...]:
    return restore, (VERSION, make, arguments)


def restore(version: int, make: Callable[..., T], arguments: dict[str, Any]) -> T:
    if version != VERSION:
        raise pickle.UnpicklingError(f"the pickle has format version {version!r}, which needs a newer Sowflip")
    return make(**arguments)
