# The types of the compiled module. Editors cannot read its docstrings, so the public ones are summed up here.

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, SupportsIndex, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from ._limits import Limits

__all__ = ["VARIANTS", "VERSION", "Drill", "Game", "Line", "Reader", "Record", "Searcher", "cores", "run", "serve"]

VARIANTS: tuple[str, ...]
VERSION: str

_Moves: TypeAlias = str | Sequence[str | SupportsIndex] | NDArray[np.integer[Any]]

@final
class Game:
    """A game in progress: a start, and the moves since."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, variant: str = "othello", position: str | None = None, moves: _Moves | None = None) -> Self: ...
    def play(self, move: str | SupportsIndex) -> None:
        """Play a move by its name or action number. An illegal one raises ValueError."""
    def play_moves(self, moves: _Moves) -> None:
        """Play all of the moves, or none. Among names, passes may be left out."""
    def undo(self) -> str:
        """Take back the last move or pass, and return its name."""
    def legal_moves(self) -> list[str]:
        """It is ["pass"] where that is forced, and empty after the end."""
    def legal_actions(self) -> list[int]:
        """The action numbers of the legal moves."""
    def action_of(self, move: str) -> int: ...
    def move_of(self, action: SupportsIndex) -> str: ...
    def observation(self, side: str | None = None) -> NDArray[np.float32]:
        """The position from the mover's side, or from the named one."""
    def copy(self) -> Game: ...
    @property
    def variant(self) -> str: ...
    @property
    def sides(self) -> tuple[str, str]: ...
    @property
    def action_count(self) -> int: ...
    @property
    def position(self) -> str: ...
    @property
    def start(self) -> str: ...
    @property
    def turn(self) -> str | None:
        """The side to move, or None after the end."""
    @property
    def moves(self) -> list[str]: ...
    @property
    def score(self) -> list[int]:
        """The discs or captured seeds of the first and the second player."""
    @property
    def is_over(self) -> bool: ...
    @property
    def winner(self) -> str | None:
        """A side's name, "draw", or None while the game goes on."""
    @property
    def reason(self) -> str | None: ...
    @property
    def opening(self) -> str | None: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __copy__(self) -> Game: ...
    def __deepcopy__(self, memo: object, /) -> Game: ...

@final
class Line:
    """What a search says about one move. Values are for the side to move."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        *,
        move: str,
        action: int,
        score: float,
        pv: Sequence[str],
        proof: str | None,
        result: str | None,
        at_least: str | None = None,
        at_most: str | None = None,
        depth: int,
        nodes: int,
    ) -> Self: ...
    @property
    def move(self) -> str: ...
    @property
    def action(self) -> int: ...
    @property
    def score(self) -> float:
        """The final margin to expect, in discs or seeds."""
    @property
    def pv(self) -> list[str]:
        """The move, and the play that is expected after it."""
    @property
    def proof(self) -> str | None:
        """The true value is "exact", "at-least" or "at-most" the score. It is None for an estimate."""
    @property
    def result(self) -> str | None:
        """A proven "win", "draw" or "loss", or None."""
    @property
    def at_least(self) -> str | None:
        """Without a result, "draw" if the move is proven not to lose."""
    @property
    def at_most(self) -> str | None:
        """Without a result, "draw" if the move is proven not to win."""
    @property
    def depth(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    def to_dict(self) -> dict[str, Any]: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Record:
    """A game with all that a file says about it."""

    __hash__: ClassVar[None]  # type: ignore[assignment]
    event: str | None
    date: str | None
    def __new__(
        cls,
        game: Game,
        *,
        players: Sequence[str | None] | None = None,
        event: str | None = None,
        date: str | None = None,
    ) -> Self: ...
    @classmethod
    def parse(cls, text: str) -> Record:
        """The first game in a text, in any format."""
    def write(self, format: str = "jsonl") -> str:
        """The record as "jsonl", "transcript", "ggf", "pgn", "sgf" or "ogn"."""
    def left_out(self, format: str) -> list[str]:
        """What `write` leaves out because the format cannot hold it."""
    @property
    def game(self) -> Game:
        """A new Game, at the end of the main line."""
    @property
    def players(self) -> tuple[str | None, str | None]: ...
    @players.setter
    def players(self, players: Sequence[str | None]) -> None: ...
    @property
    def winner(self) -> str | None: ...
    @property
    def reason(self) -> str | None: ...
    @property
    def tags(self) -> dict[str, str]: ...
    @property
    def comments(self) -> dict[int, str]: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...

_OnLines: TypeAlias = Callable[[list[Line]], object] | None
_OnCount: TypeAlias = Callable[[int, int], object] | None

@final
class Searcher:
    def __new__(cls) -> Self: ...
    def set_option(self, name: str, value: str) -> None: ...
    def forget(self) -> None: ...
    def stop(self) -> None: ...
    def evaluate(self, game: Game) -> float: ...
    def predict(self, game: Game, rating: int | None) -> tuple[list[tuple[str, float]], float]: ...
    def why_good(self, game: Game, mv: str | int) -> list[tuple[str, str, list[str], list[str]]]: ...
    def choose(self, game: Game, limits: Limits, progress: _OnLines) -> list[Line]: ...
    def analyze(
        self, game: Game, moves: list[str | int], count: int, limits: Limits, progress: _OnLines
    ) -> list[Line]: ...
    def solve(self, game: Game, limits: Limits, progress: _OnLines) -> list[Line]: ...
    def analyze_many(self, games: list[Game], count: int, limits: Limits, progress: _OnCount) -> list[list[Line]]: ...
    def puzzles(self, games: list[Record], side: str | None) -> list[Record]: ...
    def review(
        self, record: Record, skip: int | None, exact_empties: int | None, progress: _OnCount
    ) -> tuple[str, str, Record]: ...

@final
class Drill:
    def __new__(cls, records: list[Record], side: str | None) -> Self: ...
    @staticmethod
    def endgames(variant: str, left: int | None) -> Drill: ...
    def next_exercise(self, searcher: Searcher) -> None: ...
    def play(self, searcher: Searcher, move: str | int) -> tuple[bool, str, str, list[str]]: ...
    def hint(self, searcher: Searcher) -> list[str]: ...
    def game(self) -> Game: ...
    def comment(self) -> str | None: ...
    def is_asking(self) -> bool: ...
    def left(self) -> int: ...
    def total(self) -> int: ...
    def progress(self) -> str: ...
    def set_progress(self, json: str) -> None: ...

@final
class Reader:
    def __new__(
        cls,
        source: str | bytes,
        variant: str | None,
        player: str | None,
        event: str | None,
        since: str | None,
        until: str | None,
    ) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[Record | None, str | None, list[str]]: ...

def cores() -> int: ...
def run(arguments: list[str], python: str, script: str, library: str) -> int: ...
def serve(choose: Callable[..., str | int], write: Callable[[str], None], name: str, variant: str | None) -> None: ...
