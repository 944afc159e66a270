"""Othello, Oware and Kalah: fast rules, a strong engine, and game records.

>>> import sowflip
>>> game = sowflip.Game("othello")
>>> game.play("f5")
>>> game.legal_moves()
['f4', 'd6', 'f6']
>>> sowflip.Engine().choose(game, movetime=100) in game.legal_moves()
True
"""

from . import _native
from ._data import Prediction, Reason
from ._drill import Answer, Drill, puzzles
from ._engine import Engine, analyze_many
from ._native import VARIANTS, Game, Line, Record
from ._reading import read
from ._review import Review, ReviewedMove, ReviewTotal, review
from ._serving import serve

__version__: str = _native.VERSION

__all__ = [
    "VARIANTS",
    "Answer",
    "Drill",
    "Engine",
    "Game",
    "Line",
    "Prediction",
    "Reason",
    "Record",
    "Review",
    "ReviewTotal",
    "ReviewedMove",
    "analyze_many",
    "puzzles",
    "read",
    "review",
    "serve",
]
