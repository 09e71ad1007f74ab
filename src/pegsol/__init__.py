"""A peg solitaire solver that proves its answers. The names listed here are its whole interface."""

from pegsol.api import solutions, solve
from pegsol.model.errors import IllegalJump, LimitReached, PuzzleError
from pegsol.model.jump import Jump
from pegsol.model.proofs import Proof
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Progress, Result, Stats
from pegsol.reading.load import load

__version__ = "1.0.0"
__all__ = [
    "IllegalJump",
    "Jump",
    "LimitReached",
    "Progress",
    "Proof",
    "Puzzle",
    "PuzzleError",
    "Result",
    "Stats",
    "load",
    "solutions",
    "solve",
]
