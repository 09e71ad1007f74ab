"""Jumps, and the moves that runs of them make."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pegsol.model.holes import Hole, hole_name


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
