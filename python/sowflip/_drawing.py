"""A picture of the board for notebooks. It has its own background, so that it suits light and dark themes."""

from collections.abc import Iterator

from ._native import Game

CELL = 40
PAPER, INK, FELT, WOOD, HOLLOW, ACCENT = "#f6f3ec", "#222", "#2f7d4f", "#b9834a", "#f1dcb8", "#d9480f"


def svg(game: Game) -> str:
    cells = game.observation(game.sides[0])
    if cells.ndim == 3:
        width, height = len(cells[0]) + 1.5, len(cells[0]) + 1.0
        shapes = _grid(game, cells.argmax(axis=0).tolist())
    else:
        width, height = 9.0, 3.6
        shapes = _pits(game, [int(seeds) for seeds in cells])
    caption = _caption(game)
    width = max(width, 7.0)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width * CELL:g}" height="{(height + 1) * CELL:g}" '
        f'font-family="sans-serif" font-size="14" text-anchor="middle"><title>{game.position}</title>'
        f"{_box(0, 0, width, height + 1, PAPER)}{''.join(shapes)}{_text(width / 2, height + 0.5, caption)}</svg>"
    )


def _caption(game: Game) -> str:
    score = ", ".join(f"{side} {count}" for side, count in zip(game.sides, game.score, strict=True))
    if not game.is_over:
        return f"{score}: {game.turn} to move"
    return f"{score}: a draw" if game.winner == "draw" else f"{score}: {game.winner} wins"


def _grid(game: Game, owners: list[list[int]]) -> Iterator[str]:
    """An owner is 0 for an empty square, 1 for Black and 2 for White."""
    size, legal, last = len(owners), game.legal_moves(), game.moves[-1:]
    for index in range(size):
        yield _text(index + 1.5, 0.6, game.move_of(index)[0]) + _text(0.6, index + 1.5, str(index + 1))
    for action in range(size * size):
        row, column = divmod(action, size)
        x, y, name = column + 1.5, row + 1.5, game.move_of(action)
        yield _box(x - 0.5, y - 0.5, 1, 1, FELT, INK)
        if owners[row][column]:
            yield _circle(x, y, 0.42, "#111" if owners[row][column] == 1 else "#fff")
        if name in legal or name in last:
            yield _circle(x, y, 0.1, ACCENT if name in last else "#1b4d30")


def _pits(game: Game, seeds: list[int]) -> Iterator[str]:
    """South is at the bottom, and each side's captures are to its right."""
    legal, last = game.legal_moves(), game.moves[-1:]
    yield _box(0.4, 0.8, 8.2, 2.2, WOOD)
    for pit, name in enumerate("ABCDEFabcdef"):
        x, y, label_y = (2 + pit, 2.4, 3.3) if pit < 6 else (13 - pit, 1.4, 0.5)
        yield _circle(x, y, 0.44, HOLLOW, ACCENT if name in last else "none") + _text(x, y, str(seeds[pit]))
        yield _text(x, label_y, name, "bold" if name in legal else "normal")
    for x, captured in (8, seeds[12]), (1, seeds[13]):
        yield _box(x - 0.42, 1, 0.84, 1.8, HOLLOW) + _text(x, 1.9, str(captured), "bold")


def _box(x: float, y: float, width: float, height: float, fill: str, stroke: str = "none") -> str:
    place = f'x="{x * CELL:g}" y="{y * CELL:g}" width="{width * CELL:g}" height="{height * CELL:g}"'
    return f'<rect {place} fill="{fill}" stroke="{stroke}"/>'


def _circle(x: float, y: float, radius: float, fill: str, stroke: str = "none") -> str:
    place = f'cx="{x * CELL:g}" cy="{y * CELL:g}" r="{radius * CELL:g}"'
    return f'<circle {place} fill="{fill}" stroke="{stroke}" stroke-width="3"/>'


def _text(x: float, y: float, text: str, weight: str = "normal") -> str:
    return f'<text x="{x * CELL:g}" y="{y * CELL + 5:g}" fill="{INK}" font-weight="{weight}">{text}</text>'
