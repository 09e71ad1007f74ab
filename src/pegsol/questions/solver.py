"""Decides positions, by letting the beam scout ahead of the recursive search.

The two take turns by node counts and never by the clock, so one puzzle always gets one answer.
"""

from functools import cached_property

from pegsol._core import recursive
from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol.model.errors import LimitReached
from pegsol.model.jump import Path
from pegsol.questions.courses import images_keeping
from pegsol.questions.scouting import sorties

# The beam runs alone up to a width that doubles for each so many jumps to make. A longer game is
# less likely to be lost already, and takes far longer to search to the end.
JUMPS_PER_DOUBLING = 3.5
FOR_EVER = 1 << 62


class Solver:
    """Decides positions of one game. What it learns from one serves the next."""

    def __init__(self, game: Course, budget: Budget, method: str = "auto") -> None:
        self._game, self._budget, self._method = game, budget, method

    @cached_property
    def _recursive(self) -> recursive.Recursive:
        return recursive.Recursive(images_keeping(self._game.layout, self._game.goals), self._budget)

    def decide(self, course: Course) -> Path | None:
        """The jumps to a goal, or None if there is no way."""
        try:
            for sortie in sorties(course, self._budget) if self._method != "recursive" else ():
                if sortie.won or sortie.complete:
                    return sortie.path if sortie.won else None
                if self._method == "auto" and sortie.width > 2 ** (course.length / JUMPS_PER_DOUBLING):
                    decided, path = self._recursive.run(course, sortie.width * course.length)
                    if decided:
                        return path
        except LimitReached as error:
            if error.limit != "memory" or self._method == "beam":
                raise
        self._budget.activity = "searching"
        return self._recursive.run(course, FOR_EVER)[1]
