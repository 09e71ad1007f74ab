"""The table of a board's problems that start with one hole empty, and end with one peg."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import filterfalse
from os import PathLike
from typing import Any

from pegsol.model.holes import Hole
from pegsol.model.jump import Jumps, as_moves
from pegsol.model.numbers import counted
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Answer, Status
from pegsol.model.value import Value

COLUMNS = ("vacancy", "goal", "status", "moves", "lower_bound", "best_moves")


class SurveyProblem(Value, Mapping[str, Any]):
    """One pair of a vacancy and a finish. It also maps each of the table's columns to a value, for pandas."""

    puzzle: Puzzle
    status: Status  # whether it can be solved
    jumps: Jumps = ()  # a solution: the shortest found, if the fewest moves were asked for
    lower_bound: int | None = None  # no solution has fewer moves. None until the fewest moves are sought

    @cached_property
    def vacancy(self) -> Hole:
        return next(filterfalse(self.puzzle.pegs.__contains__, self.puzzle.holes))

    @property
    def goal(self) -> Hole:
        return next(iter(self.puzzle.goal.holes))

    @property
    def best_moves(self) -> int | None:
        """How many moves `jumps` make. None until the fewest moves are sought."""
        return self.lower_bound and len(as_moves(self.jumps))

    @property
    def moves(self) -> int | None:
        """The fewest moves, if they were asked for and are proved."""
        return self.lower_bound if self.lower_bound == self.best_moves else None

    def __getitem__(self, column: str) -> Any:
        """The keys "vacancy" and "goal" give a hole's name, where the attributes give the hole."""
        if column not in COLUMNS:
            raise KeyError(column)
        value = getattr(self, column)
        return self.puzzle.board.key(value) if column in ("vacancy", "goal") else value

    def __iter__(self) -> Iterator[str]:
        return iter(COLUMNS)

    def __len__(self) -> int:
        return len(COLUMNS)

    def to_dict(self) -> dict[str, Any]:
        return dict(self) | {"jumps": [jump.to_dict() for jump in self.jumps]}

    def __repr__(self) -> str:
        moves = f" in {counted(self.moves, 'move')}" if self.moves else ""
        return f"<SurveyProblem {self['vacancy']} to {self['goal']}: {self.status}{moves}>"


class Survey(Answer):
    """A table of problems, whose `puzzle` is the full board.

    The status is "unknown" if the work was cut short, and otherwise "solved" if any problem is.
    """

    problems: tuple[SurveyProblem, ...]  # the pairs that pass the position-class test, once up to symmetry

    def finishes(self, vacancy: Hole | str | int) -> dict[Hole, Status]:
        """The status of each finish from any vacancy. Finishes that are left out cannot be reached."""
        start = self.puzzle.board.hole(vacancy, "vacancy")
        found: dict[Hole, Status] = {}
        for image in self.puzzle.symmetries("board"):
            before = next(hole for hole in image if image[hole] == start)
            found |= {image[each.goal]: each.status for each in self._by_vacancy[before]}
        return {hole: found[hole] for hole in self.puzzle.board.in_order(found)}

    @cached_property
    def _by_vacancy(self) -> dict[Hole, list[SurveyProblem]]:
        found: dict[Hole, list[SurveyProblem]] = {hole: [] for hole in self.puzzle.holes}
        for problem in self.problems:
            found[problem.vacancy].append(problem)
        return found

    def save(self, path: "str | PathLike[str]", *, notation: str | None = None) -> None:
        """Draw where to start, and where each start can end: .svg or .html."""
        from pegsol.showing.saving import sheet_painter, write
        from pegsol.showing.surveys import survey_sheet

        write(path, sheet_painter(path)(survey_sheet(self, notation)))

    def _repr_svg_(self) -> str:
        from pegsol.showing.surveys import survey_sheet

        return survey_sheet(self).svg()

    def _details(self) -> dict[str, Any]:
        return {"problems": [problem.to_dict() for problem in self.problems]}

    def __str__(self) -> str:
        from pegsol.showing.surveys import survey_text

        return survey_text(self)

    def __repr__(self) -> str:
        solved = sum(problem.status == "solved" for problem in self.problems)
        return f"<Survey {self.status}: {solved} of {counted(len(self.problems), 'problem')} solved>"
