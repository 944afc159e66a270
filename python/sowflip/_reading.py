"""Reading game files."""

import os
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from . import _native
from ._native import Record

if TYPE_CHECKING:
    from datetime import date


def read(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    variant: str | None = None,
    *,
    strict: bool = True,
    player: str | None = None,
    event: str | None = None,
    since: "str | int | date | None" = None,
    until: "str | int | date | None" = None,
) -> Iterator[Record]:
    """The games of a file, a folder or an open file, one at a time, in any format that Sowflip reads.

    A game that does not name its variant gets `variant`, or else the first one that it fits. A damaged game raises
    ValueError, or is skipped if `strict` is false. Whatever is skipped or assumed goes to the logger "sowflip" as a
    warning. A path is read as the games are needed, and an open file at once.

    `player`, `event`, `since` and `until` choose games as the options of the `sowflip` command do. A part of a name
    will do, and a date may be a year or a month.
    """
    path_or_bytes: str | bytes
    if hasattr(source, "read"):
        contents = source.read()
        path_or_bytes = contents.encode() if isinstance(contents, str) else contents
    else:
        path_or_bytes = os.fsdecode(source)
        # A missing file raises now, and not when the first game is needed.
        os.stat(path_or_bytes)
    first, last = (None if day is None else str(day) for day in (since, until))
    return _records(_native.Reader(path_or_bytes, variant, player, event, first, last), strict)


def _records(reader: _native.Reader, strict: bool) -> Iterator[Record]:
    for record, damage, notices in reader:
        for notice in notices:
            _warn(notice)
        if record is not None:
            yield record
        elif damage is not None and strict:
            raise ValueError(damage)
        elif damage is not None:
            _warn(damage)


def _warn(message: str) -> None:
    # This import is slow, and the `sowflip` command should start quickly.
    import logging

    logging.getLogger("sowflip").warning("%s", message)
