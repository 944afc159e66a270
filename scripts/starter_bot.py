#!/usr/bin/env python3
"""An Othello bot that flips as many discs as it can. Copy it, and improve `choose`. See docs/bots.md."""

import sys

Board = dict[str, str]  # A square such as "d4" maps to "black" or "white", unless it is empty.
SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
DIRECTIONS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]


def flips(board: Board, side: str, move: str) -> list[str]:
    """The discs that a move on an empty square would flip. The move is legal if there are any."""
    flipped = []
    for x, y in DIRECTIONS:
        line = [chr(ord(move[0]) + x * step) + str(int(move[1]) + y * step) for step in range(1, 9)]
        end = next(index for index, square in enumerate(line) if board.get(square) in (side, None))
        if line[end] in board:
            flipped += line[:end]
    return flipped


def choose(board: Board, side: str) -> str:
    legal = [move for move in SQUARES if move not in board and flips(board, side, move)]
    return max(legal, key=lambda move: len(flips(board, side, move)), default="pass")


def respond(board: Board, words: list[str]) -> str:
    match words:
        case ["newgame" | "clear_board"]:
            board.clear()
            board.update(d4="white", e4="black", d5="black", e5="white")
        case ["play", side, move]:
            if move != "pass":
                board.update(dict.fromkeys([move, *flips(board, side, move)], side))
        case ["genmove", side]:
            move = choose(board, side)
            respond(board, ["play", side, move])
            return f"= {move}"
        case _ if words not in (["setvariant", "othello"], ["boardsize", "8"], ["quit"]):
            return "? unknown command"
    return "="


board: Board = {}
for command in sys.stdin:
    print(respond(board, command.lower().split()), end="\n\n", flush=True)  # An empty line ends each reply.
    if command.strip() == "quit":
        break
