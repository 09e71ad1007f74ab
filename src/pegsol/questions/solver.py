"""Decides positions, by letting the beam scout ahead of the recursive search.

The two take turns by node counts and never by the clock, so one puzzle always gets one answer.
"""

from collections.abc import Iterator
from itertools import count

from pegsol._core import beam, recursive
from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol.model.errors import LimitReached
from pegsol.model.jump import Jump
from pegsol.questions.courses import images_keeping

Path = tuple[Jump, ...]
import os
P = dict(W0=4, PLAIN=16, ME=40, D=4, REV=32, SYM=32, HEAD=3.5, SHARE=1, G=2, RD=4, RME=40)
P.update({k: float(os.environ[k]) for k in P if k in os.environ})


class Solver:
    """Decides positions of one game. What it learns from one serves the next."""

    def __init__(self, budget: Budget, method: str = "auto") -> None:
        self.budget, self.method = budget, method
        self._recursive: recursive.Recursive | None = None

    def decide(self, course: Course) -> Path | None:
        """The jumps to a goal, or None if there is no way."""
        if self.method != "recursive":
            head_start = 2 ** (course.length / P["HEAD"])
            try:
                for width, nodes, path, complete in self._beams(course):
                    if path is not None or complete:
                        return path
                    if self.method == "auto" and width > head_start:
                        outcome = self._search(course, int(nodes * P["SHARE"]))
                        if outcome is not None:
                            return None if outcome is False else outcome
            except LimitReached as error:
                if error.limit != "memory" or self.method == "beam":
                    raise
        outcome = self._search(course, 1 << 62)
        return None if outcome is False else outcome

    def _search(self, course, nodes):
        if self._recursive is None:
            self._recursive = recursive.Recursive(images_keeping(course.layout, course.goals), self.budget)
        return self._recursive.run(course, nodes)

    def _beams(self, course: Course) -> Iterator[tuple[int, int, Path | None, bool]]:
        forward = beam.Beam(course, self.budget)
        forward.weigh(P["D"], 0)
        beams, images, weighed = [forward], None, False
        width = int(P["W0"])
        sym = False
        for turn in count():
            if not weighed and width >= P["PLAIN"]:
                forward.weigh(P["D"], P["ME"]); weighed = True
            if len(beams) == 1 and width >= P["REV"]:
                beams.append(beam.Beam(course.reversed(), self.budget))
                beams[1].weigh(P["RD"], P["RME"])
            if not sym and width >= P["SYM"]:
                sym = True
                images = images_keeping(course.layout, course.goals, course.starts)
                if len(images.symmetries) == 1: images = None
            scout = beams[turn % len(beams)]
            before = self.budget.nodes
            won, path = scout.run(width, images)
            yield width, self.budget.nodes - before, path if won else None, scout.complete
            width = int(width * (P["G"] if len(beams) > 1 else 2))
