"""The kinds of goal."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import ClassVar

from pegsol.model.board import Board
from pegsol.model.holes import Hole, Position, hole_name
from pegsol.model.value import Value


class Goal(Value):
    """Exactly these pegs."""

    is_anywhere: ClassVar[bool] = False
    holes: Position  # those that the goal names. A symmetry must keep them, and a picture rings them

    @property
    def pegs_left(self) -> int:
        return len(self.holes)

    def is_met(self, pegs: Position) -> bool:
        return pegs == self.holes

    def positions(self, holes: Iterable[Hole]) -> list[Position]:
        """Every position on a board of these holes that meets it."""
        return [self.holes]

    def written(self, board: Board) -> str | list[str]:
        """As `load` takes it."""
        return hole_name(*self.holes) if self.pegs_left == 1 else board.plain(self.holes)

    def in_words(self, name: Callable[[Hole], str]) -> str | None:
        """None if it takes a picture."""
        return f"one peg in {name(*self.holes)}" if self.pegs_left == 1 else None


class Anywhere(Goal):
    """One peg, in any hole."""

    is_anywhere: ClassVar[bool] = True

    @property
    def pegs_left(self) -> int:
        return 1

    def is_met(self, pegs: Position) -> bool:
        return len(pegs) == 1

    def positions(self, holes: Iterable[Hole]) -> list[Position]:
        return [frozenset([hole]) for hole in holes]

    def written(self, board: Board) -> str | list[str]:
        return "any"

    def in_words(self, name: Callable[[Hole], str]) -> str | None:
        return "one peg, anywhere"


@lru_cache(maxsize=256)
def goal_of(pegs: Position | None) -> Goal:
    """From a goal as users see it, where None is one peg anywhere."""
    return Anywhere(frozenset()) if pegs is None else Goal(pegs)
