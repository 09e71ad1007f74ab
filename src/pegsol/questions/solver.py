"""Decides positions. The beam scouts ahead, and the recursive search works from both ends.

They take turns by node counts and never by the clock, so one puzzle always gets one answer.
"""

from collections.abc import Generator, Iterator, Mapping
from functools import cached_property
from typing import TypeVar, cast

from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol.model.errors import LimitReached
from pegsol.model.holes import Hole
from pegsol.model.jump import Path
from pegsol.questions.learning import LearningSearch
from pegsol.questions.scouting import Sortie, sorties

# The beam has a head start, up to a width that doubles for every few jumps still to make: a longer game
# is less likely to be lost already, and far slower to search to the end.
JUMPS_PER_DOUBLING, WIDEST_HEAD_START = 3.2, 1 << 14
MOST_SHARE = 16  # recursive nodes for each node of the beam, long after the head start
SHORTEST_TURN = 2000  # nodes

Key = TypeVar("Key")
Attempt = Generator[int, None, Path | None]  # pauses; returns the jumps, or None if lost


class Solver:
    """Decides positions of one game. What it learns from one serves the next."""

    def __init__(self, game: Course, budget: Budget, method: str = "auto") -> None:
        self._game, self._budget, self._method = game, budget, method
        self.searched = 0  # positions, by the search that last proved a position lost
        self.refutation: dict[Hole, int] | None = None  # a pagoda function by which the game is lost

    @cached_property
    def _forward(self) -> LearningSearch:
        return LearningSearch(self._game, self._budget)

    def decide(self, course: Course) -> Path | None:
        """The jumps to a goal, or None if there is no way."""
        return next(in_turns({0: self.attempt(course)}))[1]

    def attempt(self, course: Course) -> Attempt:
        """The beam sets the pace: after each sortie, the recursive search gets its share of nodes."""
        search = self._search(course)
        head_start = min(2 ** (course.length / JUMPS_PER_DOUBLING), WIDEST_HEAD_START)
        for sortie in self._sorties(course):
            if sortie.won or sortie.complete:
                self.searched = sortie.nodes
                return sortie.path if sortie.won else None
            yield 0
            if self._method == "auto" and sortie.width >= head_start / 2:
                share = sortie.nodes * min(MOST_SHARE, (sortie.width / head_start) ** 2)
                try:
                    while share > 0:
                        share -= next(search)
                        yield 0
                except StopIteration as done:
                    return cast(Path | None, done.value)
        return (yield from search)

    def _sorties(self, course: Course) -> Iterator[Sortie]:
        try:
            yield from sorties(course, self._budget) if self._method != "recursive" else ()
        except LimitReached as error:
            if error.limit != "memory" or self._method == "beam":
                raise

    def _search(self, course: Course) -> Generator[int, None, Path | None]:
        """The recursive search, in turns. It yields the nodes that each took.

        Once pagoda functions prune, the search from the goal is often the shorter by far: it meets
        the endgame's tight spots first. With none, it has more pegs and is hopeless.
        """
        ends, spent = [(self._forward, course)], 0
        while True:
            for search, way in ends:
                nodes = SHORTEST_TURN + spent // 16
                self._budget.activity = f"searching from the {'goal' if way.backward else 'start'}"
                decided, path = search.run(way, nodes)
                if decided:
                    self.searched, self.refutation = search.nodes, self._forward.refutation
                    return path
                spent += nodes
                yield nodes
            if len(ends) == 1 and self._forward.has_learned:
                way = course.reversed()
                ends.append((LearningSearch(way, self._budget, learn_at_once=True), way))


def in_turns(attempts: Mapping[Key, Attempt]) -> Iterator[tuple[Key, Path | None]]:
    """Each attempt's outcome, as it comes. They take turns, so a hard one does not starve the rest."""
    waiting = dict(attempts)
    while waiting:
        for key, attempt in list(waiting.items()):
            try:
                next(attempt)
            except StopIteration as done:
                del waiting[key]
                yield key, done.value
