"""The recursive search, learning pagoda functions as it goes."""

from functools import cached_property
from typing import TYPE_CHECKING

from pegsol._core import recursive
from pegsol._core.budget import Budget
from pegsol._core.course import Course
from pegsol._core.pagodas import MAX_WEIGHT, Pagodas
from pegsol.model.errors import LimitReached
from pegsol.model.holes import Hole
from pegsol.model.jump import Path
from pegsol.questions.courses import images_keeping

if TYPE_CHECKING:
    from pegsol.levels.program import Program

# Search lengths have a long tail: one that has got this far is likely to repay importing HiGHS.
LEARN_AFTER = 50_000
# Nodes between lessons. They get rarer, and faster so when a lesson teaches nothing.
FIRST_INTERVAL, AFTER_SUCCESS, AFTER_FAILURE = 500, 1.02, 1.15
MAX_PAGODAS = 256


class LearningSearch:
    """Searches towards one set of goals. The table and the functions last from run to run."""

    def __init__(self, game: Course, budget: Budget, *, learn_at_once: bool = False) -> None:
        self._game, self._budget = game, budget
        self._images = images_keeping(game.layout, game.goals)
        self._search = recursive.Recursive(self._images, budget)
        self._pagodas = Pagodas(game, budget)
        self._known: set[frozenset[tuple[Hole, int]]] = set()
        self._interval: float = FIRST_INTERVAL
        self._learning = bool(game.goals)
        self._next_lesson = 0 if learn_at_once else LEARN_AFTER
        self.refutation: dict[Hole, int] | None = None  # a function by which the game's start is lost

    @property
    def nodes(self) -> int:
        return self._search.nodes

    @property
    def has_learned(self) -> bool:
        """Whether it has had a lesson, and so HiGHS is paid for."""
        return "_program" in vars(self)

    def run(self, course: Course, nodes: int) -> tuple[bool, Path | None]:
        """Whether `nodes` more were enough to decide, and the jumps to a goal or None."""
        end = self.nodes + nodes
        while self.nodes < end:
            pause = min(end, self._next_lesson) if self._learning else end
            decided, path = self._search.run(course, pause - self.nodes, self._pagodas)
            if decided:
                return True, path
            if self._learning and self.nodes >= self._next_lesson:
                self._interval *= AFTER_SUCCESS if self._learn(self._search.paused_at) else AFTER_FAILURE
                self._next_lesson = self.nodes + int(self._interval)
        return False, None

    @cached_property
    def _program(self) -> "Program":
        from pegsol.levels.potentials import terms_of
        from pegsol.levels.program import Program

        program = Program(terms_of(self._game.layout, False))
        program.add_goals(program.features(self._game.goals))
        program.set_scale(program.features(self._game.starts).mean(axis=0))
        start = self._game.starts[0]
        if (weights := self._suggest(program, start)) and self._add(weights) and self._pagodas.refutes(start):
            self.refutation = weights
        return program

    def _suggest(self, program: "Program", pegs: int) -> dict[Hole, int] | None:
        pagoda = program.refute(program.features([pegs])[0], 0, MAX_WEIGHT)
        return pagoda and dict(zip(self._game.layout.board.holes, pagoda.weights, strict=True))

    def _learn(self, pegs: int) -> bool:
        """Looks for a function that would have spared the search this position."""
        try:
            weights = self._suggest(self._program, pegs)
            learned = weights is not None and self._add(weights)
        except LimitReached:  # no memory for more functions
            learned = self._learning = False
        if self._pagodas.size >= MAX_PAGODAS:
            self._learning = False
        return learned

    def _add(self, weights: dict[Hole, int]) -> bool:
        """Adds a function and its mirror images. Returns whether any was sound and new."""
        before = self._pagodas.size
        for symmetry in self._images.symmetries:
            image = {symmetry[hole]: weight for hole, weight in weights.items()}
            if (key := frozenset(image.items())) not in self._known:
                self._known.add(key)
                self._pagodas.add(image)
        return self._pagodas.size > before
