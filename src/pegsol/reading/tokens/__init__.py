"""Each kind of board has its own ways to write holes and moves, and so its own tokenizer. Its methods give:

holes        the items that name holes, each for `Board.hole`
meanings     for a value that may be one hole or two, each meaning with a clear way to write it
is_holes     whether a goal is meant as holes, and not as a picture
is_one_jump  whether a list holds the holes of one jump, and not several moves
moves        each notation that the moves may be in: its name, and the moves as it reads them
"""

import re

from pegsol.model import LatticeBoard, Puzzle, PuzzleError, quoted
from pegsol.reading.tokens.labels import LabelTokenizer
from pegsol.reading.tokens.lattice import LatticeTokenizer

Tokenizer = LatticeTokenizer | LabelTokenizer


def tokenizer_for(puzzle: Puzzle) -> Tokenizer:
    board = puzzle.board
    return LatticeTokenizer(board) if isinstance(board, LatticeBoard) else LabelTokenizer(board)


def check_form(puzzle: Puzzle, value: object) -> None:
    """Refuses holes that are written in a form that would go against the labels of the puzzle's picture."""
    if puzzle.misleading and re.search(puzzle.misleading, str(value).lower()):
        why = f"by the picture's own labels, {quoted(value)} may not mean what it means to pegsol"
        raise PuzzleError(f"{why}: take the labels out, or write holes by names that they show, such as c3")
