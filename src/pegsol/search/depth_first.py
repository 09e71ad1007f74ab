"""The depth-first search. It pauses now and then to learn a pagoda function for the position in hand."""

from functools import cached_property
from typing import TYPE_CHECKING

from pegsol._core import depth_first
from pegsol._core.budget import Budget
from pegsol._core.pagodas import MAX_WEIGHT, Pagodas
from pegsol.model.errors import LimitReached
from pegsol.search.encoding import Problem
from pegsol.search.outcome import Outcome
from pegsol.search.symmetry import group_of_goals

if TYPE_CHECKING:
    from pegsol.search.bounds.learner import Learner

# Nodes between pauses. They get rarer, and faster so when nothing was learned.
FIRST_INTERVAL, AFTER_SUCCESS, AFTER_FAILURE = 500, 1.02, 1.15
MAX_PAGODAS = 256
NEVER = 1 << 62


class DepthFirst:
    """Searches positions of one game. The table and the pagoda functions last from run to run."""

    def __init__(self, game: Problem, budget: Budget, learn_after: int) -> None:
        self._game, self._budget, self._group = game, budget, group_of_goals(game)
        self._pagodas = Pagodas(game, budget)
        self._search = depth_first.DepthFirst(self._group, self._pagodas, budget)
        self._interval: float = FIRST_INTERVAL
        self._learn_at = learn_after if game.goals else NEVER
        self._untried = [game.starts[0]]  # one function may refute the whole game, so the start comes first
        self._certificate: tuple[int, ...] | None = None

    def run(self, problem: Problem, nodes: int) -> Outcome:
        """Goes on for so many more nodes at most."""
        search, end = self._search, self._search.nodes + nodes
        while search.nodes < end:
            found, in_hand = search.run(problem, min(end, self._learn_at) - search.nodes)
            if found is not None:
                return Outcome("solved", search.nodes, problem.encoding.board.jumps_at(found))
            if in_hand is None:
                return Outcome("impossible", search.nodes, (), self._certificate)
            if search.nodes >= self._learn_at:
                self._pause(in_hand)
        return Outcome("unknown", search.nodes)

    @cached_property
    def _learner(self) -> "Learner":
        from pegsol.search.bounds.learner import Learner
        from pegsol.search.bounds.potentials import features_of

        return Learner(features_of(self._game.encoding, False), self._group, self._game, MAX_WEIGHT, 1)

    def _pause(self, in_hand: int) -> None:
        try:
            while self._untried:
                self._learn(self._untried.pop())
            self._interval *= AFTER_SUCCESS if self._learn(in_hand) else AFTER_FAILURE
            full = self._pagodas.size >= MAX_PAGODAS
        except LimitReached as error:
            if error.limit != "memory":
                raise
            full = True
        self._learn_at = NEVER if full else self._search.nodes + int(self._interval)

    def _learn(self, pegs: int) -> bool:
        """Whether there was a new function by which this position seems lost."""
        game, weigh, before = self._game, self._learner.features.weigh, self._pagodas.size
        for pagoda in self._learner.learn(pegs, self._budget):
            if self._pagodas.add(pagoda.weights) and not (self._certificate or game.backward):
                start = weigh(pagoda, game.starts[0])
                if all(start < weigh(pagoda, goal) for goal in game.goals):
                    self._certificate = pagoda.weights
        return self._pagodas.size > before
