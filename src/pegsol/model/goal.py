"""What the last position of a solution must be."""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any, Literal

from pegsol.model.board import Board
from pegsol.model.errors import listed
from pegsol.model.holes import Hole, Position
from pegsol.model.value import Value


class Goal(Value):
    """What the last position must be. A puzzle's `goal` is one, and any question takes it as its `goal`.

    Its `kind` is one of these:

    exact    pegs in `holes`, and no others
    any      one peg, in any hole
    one-of   one peg, in one of `holes`
    at-most  `most` pegs or fewer
    reach    a peg in each of `holes`, whatever else is left
    """

    holes: Position  # the holes that the goal names. A symmetry must keep them, and a picture rings them
    kind: Literal["exact", "any", "one-of", "at-most", "reach"] = "exact"
    most: int = 1  # pegs. Only "at-most" allows more than one

    @property
    def is_anywhere(self) -> bool:
        return self.kind == "any"

    @property
    def is_classic(self) -> bool:
        """Whether format 1 can hold the goal."""
        return self.kind in ("exact", "any")

    @property
    def is_listed(self) -> bool:
        """Whether the positions that meet the goal are few enough to list, and all have `pegs_left` pegs."""
        return self.kind in ("exact", "any", "one-of")

    @property
    def is_partial(self) -> bool:
        """Whether any other pegs may be left, so that a solution has no fixed number of jumps."""
        return self.kind == "reach"

    @property
    def pegs_left(self) -> int:
        """The pegs in a solution's last position. A partial goal may leave more."""
        return len(self.holes) if self.kind in ("exact", "reach") else self.most

    def is_met(self, pegs: Position) -> bool:
        if self.kind == "exact":
            return pegs == self.holes
        if self.kind == "reach":
            return pegs >= self.holes
        return 0 < len(pegs) <= self.most and (self.kind != "one-of" or pegs <= self.holes)

    def positions(self, holes: Iterable[Hole]) -> Iterable[Position]:
        """Every position that meets the goal, on a board of these holes."""
        if self.kind == "exact":
            return [self.holes]
        if self.is_listed:
            return [frozenset([hole]) for hole in holes if self.is_anywhere or hole in self.holes]
        others = [hole for hole in holes if hole not in self.holes]
        counts = range(len(others) + 1) if self.is_partial else range(1, self.most + 1)
        return (self.holes.union(more) for count in counts for more in combinations(others, count))

    def written(self, board: Board) -> Any:
        """The goal as `load` takes it."""
        if self.kind == "exact":
            return board.written_position(self.holes)
        if self.kind == "at-most":
            return f"at-most:{self.most}"
        holes = ",".join(map(board.word, board.in_order(self.holes)))
        return "any" if self.is_anywhere else f"{self.kind}:{holes}"

    def in_words(self, board: Board, name: Callable[[Hole], str]) -> str | None:
        """None for an exact goal of several pegs, which needs a picture."""
        if self.kind == "any":
            return "one peg, anywhere"
        if self.kind == "at-most":
            return f"at most {self.most} pegs"
        names = list(map(name, board.in_order(self.holes)))
        if self.kind == "reach":
            pegs = "a peg" if len(names) == 1 else "pegs"
            return f"{pegs} in {listed(names, 'and')}, whatever else is left"
        return f"one peg in {listed(names)}" if self.pegs_left == 1 else None


ANYWHERE = Goal(frozenset(), "any")
