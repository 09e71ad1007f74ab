"""The ways to write holes and moves."""

from collections.abc import Sequence
from typing import Literal, get_args

from pegsol.model.board import Board
from pegsol.model.errors import PuzzleError, choice, listed
from pegsol.model.holes import Hole, column_name, hole_name
from pegsol.model.jump import Jump

NotationName = Literal["letters", "numbers", "directions"]
NOTATIONS = get_args(NotationName)


class Notation:
    """How one board's holes are named, both along the axes of its picture and in text."""

    def __init__(self, board: Board, kind: str | None = None) -> None:
        self.board = board
        self.kind = board.usual_notation if kind is None else choice(kind, NOTATIONS, "notation")
        if kind is not None and board.usual_notation == "labels":
            raise PuzzleError("a board of lines takes no notation: its holes keep their labels")

    def row(self, row: int) -> str:
        return str(row + 1 if self.kind == "letters" else row)

    def column(self, column: int) -> str:
        return column_name(column) if self.kind == "letters" else str(column)

    def hole(self, hole: Hole) -> str:
        """`d2`; or `5`, counting from 1 in reading order; or `(1,3)`, the row and the column from 0."""
        if self.kind == "labels":
            return self.board.word(hole)
        if self.kind == "numbers":
            return str(self.board.index[hole] + 1)
        return hole_name(hole) if self.kind == "letters" else f"({hole[0]},{hole[1]})"

    def holes(self, holes: Sequence[Hole]) -> str:
        return listed(list(map(self.hole, holes)))

    def move(self, jumps: Sequence[Jump]) -> str:
        """`d2-d4-f4`, or `5-17-19`, or `1,3 down right`."""
        if self.kind == "directions":
            return " ".join([self.hole(jumps[0].source).strip("()"), *(jump.direction for jump in jumps)])
        return self.hole(jumps[0].source) + "".join([jump._onward(self.hole) for jump in jumps])
