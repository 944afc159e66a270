"""Reading game files."""

import errno
import os
import stat
from collections.abc import Iterator
from typing import IO

from . import _native
from ._native import Record


def read(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], variant: str | None = None, *, strict: bool = True
) -> Iterator[Record]:
    """The games of a path or an open file, one at a time, in any format that Sowflip reads.

    A game that does not name its variant gets `variant`, or else the first one that it fits. A damaged game raises
    ValueError, or is skipped if `strict` is false. Whatever is skipped or assumed goes to the logger "sowflip" as a
    warning. A path is read as the games are needed, and an open file at once.
    """
    if hasattr(source, "read"):
        contents = source.read()
        return _records(_native.Reader(contents.encode() if isinstance(contents, str) else contents, variant), strict)
    path = os.fsdecode(source)
    if stat.S_ISDIR(os.stat(path).st_mode):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), path)
    return _records(_native.Reader(path, variant), strict)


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
