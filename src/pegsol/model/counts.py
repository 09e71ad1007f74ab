"""The answers of `count` and `census`. Counts can pass 2 ** 53, so JSON holds them as decimal strings."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Protocol

from pegsol.model.errors import PuzzleError
from pegsol.model.holes import Hole, Position
from pegsol.model.numbers import whole_number
from pegsol.model.results import Answer
from pegsol.model.value import Value

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Tabled(Answer):
    """An answer that Jupyter shows as a table."""

    def _repr_html_(self: Any) -> str:
        from pegsol.showing.tables import table_html

        return table_html(self)


class Count(Tabled):
    """How many sequences of jumps reach the goal."""

    solutions: int | None  # None if unknown
    by_finish: dict[Hole, int] | None  # for the goals "any" and "one-of": the solutions that end in each hole
    levels_done: int = 0  # how many jumps deep the count got

    def _details(self) -> dict[str, Any]:
        by_finish = None
        if self.by_finish is not None:
            by_finish = {self.puzzle.board.key(hole): str(count) for hole, count in self.by_finish.items()}
        solutions = None if self.solutions is None else str(self.solutions)
        return {"solutions": solutions, "by_finish": by_finish, "levels_done": self.levels_done}


class Tally(Value):
    """A number of positions, counted in two ways."""

    positions: int
    up_to_symmetry: int  # under the symmetries that keep both the start and the goal

    def to_dict(self) -> dict[str, Any]:
        return {"positions": str(self.positions), "up_to_symmetry": str(self.up_to_symmetry)}


COLUMNS = ("jumps", "pegs", "reachable", "reachable_up_to_symmetry", "winning", "winning_up_to_symmetry")


class CensusLevel(Value, Mapping[str, int | None]):
    """The positions after one number of jumps. It also maps each of COLUMNS to a number, for pandas."""

    jumps: int
    pegs: int
    reachable: Tally
    winning: Tally | None  # None if unknown

    def __getitem__(self, column: str) -> int | None:
        winning = self.winning._key() if self.winning else (None, None)
        cells = self.jumps, self.pegs, *self.reachable._key(), *winning
        return dict(zip(COLUMNS, cells, strict=True))[column]

    def __iter__(self) -> Iterator[str]:
        return iter(COLUMNS)

    def __len__(self) -> int:
        return len(COLUMNS)

    def to_dict(self) -> dict[str, Any]:
        reachable, winning = self.reachable.to_dict(), self.winning and self.winning.to_dict()
        return {"jumps": self.jumps, "pegs": self.pegs, "reachable": reachable, "winning": winning}


class WinningSet(Protocol):
    """Where a census finds its winning positions: in levels, or in a bitmap."""

    def positions(self, jumps: int, up_to_symmetry: bool) -> Iterator[Position]: ...
    def array(self, jumps: int, up_to_symmetry: bool) -> "NDArray[np.bool_]": ...


class Census(Tabled):
    """The reachable positions, and the winning ones: those on some solution."""

    levels: tuple[CensusLevel, ...]  # if the status is "unknown", only the finished levels
    games: int | None = None  # how many sequences of jumps go on until no jump is possible
    win_chance: float | None = None  # the chance that random legal jumps reach the goal
    _winning_set: WinningSet | None = None
    games_by_pegs_left: dict[int, int] | None = None  # `games`, split by the number of pegs left

    @property
    def reachable(self) -> Tally | None:
        """The reachable positions of all levels together, or None if unknown."""
        return self._sum([level.reachable for level in self.levels])

    @property
    def winning(self) -> Tally | None:
        """The winning positions of all levels together, or None if unknown."""
        return self._sum([level.winning for level in self.levels if level.winning])

    def _sum(self, tallies: list[Tally]) -> Tally | None:
        if self.status == "unknown":
            return None
        return Tally(sum(each.positions for each in tallies), sum(each.up_to_symmetry for each in tallies))

    def winning_positions(
        self, jumps: int | None = None, *, up_to_symmetry: bool = False
    ) -> Iterator[Position]:
        """The winning positions after `jumps` jumps, or all of them. Each is the set of its pegs' holes."""
        levels = range(len(self.levels)) if jumps is None else [whole_number(jumps, "jumps", 0)]
        found = self._found()
        return (pegs for made in levels for pegs in found.positions(made, up_to_symmetry))

    def winning_array(self, jumps: int, *, up_to_symmetry: bool = False) -> "NDArray[np.bool_]":
        """A row for each winning position after `jumps` jumps, and a column for each of `puzzle.holes`."""
        return self._found().array(whole_number(jumps, "jumps", 0), up_to_symmetry)

    def sample(
        self, count: int, *, pegs: int, winning: bool = True, seed: int | None = None
    ) -> "NDArray[np.bool_]":
        """Rows of `count` different positions of this game with `pegs` pegs, drawn evenly; or all, if fewer.

        With `winning` false they are the near misses: lost positions, one jump after a winning one.
        """
        from pegsol.model.arrays import drawn, near_misses

        jumps = len(self.puzzle.pegs) - whole_number(pegs, "pegs", 0, len(self.puzzle.pegs))
        rows = self.winning_array(jumps)
        if not winning:
            if not self.puzzle.goal.is_listed:
                raise PuzzleError("near misses need the goal any, one-of, or exact pegs")
            rows = near_misses(self.puzzle.board, self.winning_array(jumps - 1) if jumps else rows[:0], rows)
        return drawn(
            rows, whole_number(count, "count", 0), None if seed is None else whole_number(seed, "seed", 0)
        )

    def _found(self) -> WinningSet:
        if self._winning_set is None:
            raise PuzzleError("this census does not hold its winning positions: it was cut short, or copied")
        return self._winning_set

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_winning_set": None}

    def _details(self) -> dict[str, Any]:
        by_pegs = {str(pegs): str(games) for pegs, games in (self.games_by_pegs_left or {}).items()}
        return {
            "reachable": self.reachable and self.reachable.to_dict(),
            "winning": self.winning and self.winning.to_dict(),
            "games": None if self.games is None else str(self.games),
            "win_chance": self.win_chance,
            **({"games_by_pegs_left": by_pegs} if by_pegs else {}),
            "levels": [level.to_dict() for level in self.levels],
        }

    def __repr__(self) -> str:
        return f"<Census {self.status}: reachable {self.reachable}, winning {self.winning}>"
