"""New puzzles: one by one, or as a pack for a game. Users know each puzzle of a pack as a level."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from os import PathLike
from typing import Any, overload

from pegsol.model.greedy import greedy_chance
from pegsol.model.jump import Jumps, as_moves
from pegsol.model.numbers import counted
from pegsol.model.puzzle import FORMAT, Puzzle
from pegsol.model.results import Stats, Status
from pegsol.model.value import Value

# The chance that random play wins is at least the first figure, and below the second.
DIFFICULTIES = {"easy": (1 / 10, 2.0), "medium": (1 / 200, 1 / 10), "hard": (0.0, 1 / 200)}


class Generated(Value):
    """One of the puzzles that `generate_many` yields."""

    puzzle: Puzzle
    seed: int  # the seed of the whole series
    number: int  # the puzzle's place in the series, from 1
    difficulty: str | None
    win_chance: float | None  # the chance that random play wins, if a difficulty was asked for

    def to_dict(self) -> dict[str, Any]:
        rating = {"difficulty": self.difficulty, "win_chance": self.win_chance} if self.difficulty else {}
        return self.puzzle.to_dict() | {"name": f"{self.seed}-{self.number}", "seed": self.seed} | rating


class PackLevel(Value, Mapping[str, Any]):
    """One puzzle of a pack, with its solution and its rating. It also maps its JSON's keys, for pandas."""

    puzzle: Puzzle
    solution: Jumps  # a solution with the fewest moves
    win_chance: float  # the chance that random play wins
    hints: tuple[int, ...] | None  # if asked for: the winning positions, sorted, with bit i for hole i
    seed: int | None  # the seed of the whole pack, or None if the level is the user's own
    number: int  # the level's place in the pack, from 1
    _own_name: str | None = None  # of a user's own level

    @property
    def name(self) -> str:
        return self._own_name or f"{self.seed}-{self.number}"

    @cached_property
    def greedy_chance(self) -> float:
        """The chance that a player wins who only keeps the pegs together."""
        return greedy_chance(self.puzzle)

    @property
    def par(self) -> int:
        """The fewest moves that solve the puzzle."""
        return len(as_moves(self.solution))

    @property
    def difficulty(self) -> str:
        return next(name for name, (low, high) in DIFFICULTIES.items() if low <= self.win_chance < high)

    def to_dict(self) -> dict[str, Any]:
        """The puzzle's JSON, with the level's keys added."""
        hex_digits = -(-len(self.puzzle.holes) // 4)
        return self.puzzle.to_dict() | {
            "name": self.name,
            "seed": self.seed,
            "difficulty": self.difficulty,
            "win_chance": self.win_chance,
            "greedy_chance": self.greedy_chance,
            "par": self.par,
            "solution": [jump.to_dict() for jump in self.solution],
            **({} if self.hints is None else {"hints": [f"{pegs:0{hex_digits}x}" for pegs in self.hints]}),
        }

    @cached_property
    def _record(self) -> dict[str, Any]:
        return self.to_dict()

    def __getitem__(self, key: str) -> Any:
        return self._record[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._record)

    def __len__(self) -> int:
        return len(self._record)

    def __array__(self, *_: object, **__: object) -> Any:
        """To NumPy, as in shuffling a pack, a level is one thing and not a list of its keys."""
        import numpy as np

        whole = np.empty((), object)
        whole[()] = self
        return whole

    def _repr_svg_(self) -> str:
        return self.puzzle._repr_svg_()

    def __repr__(self) -> str:
        return f"<PackLevel {self.number}: {len(self.puzzle.pegs)} pegs, par {self.par}, {self.difficulty}>"


def easiest_first(levels: Iterable[PackLevel]) -> tuple[PackLevel, ...]:
    """The levels in a pack's order, and numbered so."""
    ordered = sorted(levels, key=lambda level: (-level.win_chance, len(level.puzzle.pegs)))
    return tuple(level._replace(number=number) for number, level in enumerate(ordered, 1))


class Pack(Value, Sequence[PackLevel]):
    """Levels, easiest first. Of those that `pack` makes, none is a turn or a reflection of another."""

    levels: tuple[PackLevel, ...]
    seed: int | None  # None for the user's own levels
    stats: Stats
    shortfall: str | None  # why there are fewer than were asked for, and what to relax

    @property
    def status(self) -> Status:
        """Never "impossible": giving up proves nothing."""
        return "unknown" if self.shortfall else "solved"

    @overload
    def __getitem__(self, index: int) -> PackLevel: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[PackLevel, ...]: ...
    def __getitem__(self, index: int | slice) -> PackLevel | tuple[PackLevel, ...]:
        return self.levels[index]

    def __len__(self) -> int:
        return len(self.levels)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "status": self.status,
            "seed": self.seed,
            "levels": [level.to_dict() for level in self.levels],
            "shortfall": self.shortfall,
            "stats": self.stats.to_dict(),
        }

    def save(self, path: "str | PathLike[str]", *, notation: str | None = None) -> None:
        """Write two sheets to print, as .html or .svg: the answers to x.html go in x-answers.html."""
        from pegsol.showing.packs import save_pack

        save_pack(self, path, notation)

    def _repr_svg_(self) -> str:
        from pegsol.showing.packs import levels_sheet

        return levels_sheet(self).svg()

    def __str__(self) -> str:
        """What the command line prints: JSON Lines."""
        import json

        return "\n".join(json.dumps(level.to_dict()) for level in self.levels)

    def __repr__(self) -> str:
        origin = "" if self.seed is None else f" from seed {self.seed}"
        return f"<Pack {self.status}: {counted(len(self), 'level')}{origin}>"
