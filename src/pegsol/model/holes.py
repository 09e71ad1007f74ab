"""Holes and their names, where `d4` is row 3, column 3; and the jumps between holes."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pegsol.model.errors import is_integer

Hole = tuple[int, int] | Any  # (row, column); or on a board of lines, a label
Position = frozenset[Hole]  # the holes that hold a peg

HOLE_NAME = r"([a-zA-Z]{1,4})([0-9]{1,7})"
ROW_AND_COLUMN = r"[(\[] {0,9}(-?[0-9]{1,7})[ ,;]{1,19}(-?[0-9]{1,7}) {0,9}[)\]]"
CENTRE = ("centre", "center", "middle")  # the words for the central hole


def column_name(column: int) -> str:
    """a to z, then aa, ab and so on."""
    before, letter = divmod(column, 26)
    return (column_name(before - 1) if before else "") + chr(ord("a") + letter)


def hole_name(hole: Hole) -> str:
    row, column = hole
    return f"{column_name(column)}{row + 1}" if row >= 0 and column >= 0 else str(hole)


def as_json(hole: Hole) -> Any:
    return list(map(as_json, hole)) if type(hole) is tuple else hole


def parse_hole(value: object) -> Hole | None:
    """The hole that `"d4"`, `"(3,3)"` or `(3, 3)` stands for, or None. It may be off the board."""
    if isinstance(value, str):
        if name := re.fullmatch(HOLE_NAME, value.strip()):
            column = 0
            for letter in name[1].lower():
                column = column * 26 + ord(letter) - ord("a") + 1
            return int(name[2]) - 1, column - 1
        if pair := re.fullmatch(ROW_AND_COLUMN, value.strip()):
            return int(pair[1]), int(pair[2])
    elif isinstance(value, tuple | list) and len(value) == 2 and all(map(is_integer, value)):
        row, column = map(int, value)
        return (row, column) if max(abs(row), abs(column)) < 10**7 else None
    return None


class Jump(NamedTuple):
    """The peg in `source` jumps `over` its neighbour into `target`. Holes are (row, column) from 0."""

    source: Hole
    over: Hole
    target: Hole
    direction: str  # "up", "down-left" and so on, as the board is drawn

    @property
    def row(self) -> int:
        """The row of the peg that jumps."""
        return self.source[0]

    @property
    def column(self) -> int:
        """The column of the peg that jumps."""
        return self.source[1]

    def __str__(self) -> str:
        return f"{hole_name(self.source)}-{hole_name(self.target)}"

    def _onward(self, name: Callable[[Hole], str]) -> str:
        """The text that this jump adds to a written move: "-f4" takes "d2-d4" on to "d2-d4-f4"."""
        return f"-{name(self.target)}"

    def to_dict(self) -> dict[str, Any]:
        return {"from": list(self.source), "over": list(self.over), "to": list(self.target)}


Jumps = tuple[Jump, ...]  # jumps in the order that they are made


def as_moves(jumps: Iterable[Jump]) -> list[list[Jump]]:
    """The jumps, split into runs by one peg."""
    moves: list[list[Jump]] = []
    for jump in jumps:
        if moves and moves[-1][-1].target == jump.source:
            moves[-1].append(jump)
        else:
            moves.append([jump])
    return moves
