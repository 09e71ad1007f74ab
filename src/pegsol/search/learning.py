"""Runs the depth-first search, and pauses it now and then to learn a pagoda function.

Each new function is chosen to refute the position where the search paused. It then prunes many others too.

So that threads can share it, a long search goes on as several *scouts*. Each scout searches the whole
problem, but tries the jumps in an order of its own, and so soon works on other positions than the rest. In
one round, every scout searches a fixed number of nodes. It reads the shared table of lost positions, and
writes only to a small table of its own. After the round, the small tables are merged into the shared one.
So no scout sees what another does during a round, and the result is the same on any number of threads.
"""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from pegsol._core import MAX_WEIGHT, DepthFirst, Pagodas, SymmetryGroup, Table
from pegsol.model import OutOfMemory, Status
from pegsol.model.proofs import Weights
from pegsol.runtime.limits import NEVER
from pegsol.runtime.team import Team
from pegsol.search.bounds import has_highs
from pegsol.search.encoding import Problem, group_of_goals
from pegsol.search.proving import finest_within
from pegsol.search.turns import Outcome

if TYPE_CHECKING:
    from pegsol.search.bounds.learner import Learner

FIRST_INTERVAL = 500  # nodes between two pauses
GROWTH_IF_LEARNED, GROWTH_IF_NOT = 1.02, 1.15  # of that interval, after each pause
MAX_PAGODAS = 256
SCOUTS_FROM = 40_000  # nodes. A turn that is this long is worth sharing among threads

SCOUTS = 8  # fixed, and not the number of cores, so that the answer is the same on any machine
ROUND_NODES = 4096  # for each scout
LEAST_MEMORY = 32 << 20  # bytes that must be free, so that the scouts' tables are only a small part of it


class Scouts:
    def __init__(self, shared: Table, group: SymmetryGroup, pagodas: Pagodas, team: Team) -> None:
        self._shared, self._pagodas, self._team = shared, pagodas, team
        self._tables = [Table(group.layout, team.budget, 2 * ROUND_NODES) for _ in range(SCOUTS)]
        self._scouts = [DepthFirst(own, group, pagodas, shared, i) for i, own in enumerate(self._tables)]

    def run_round(self, problem: Problem) -> tuple[Status, int, list[int], int]:
        """Gives what `DepthFirst.run` gives: for the first scout that decided, if any did."""
        runs = self._team.map(lambda scout: scout.run(problem, ROUND_NODES), self._scouts)
        self._shared.merge(self._tables, self._team.map)
        # The next pagoda function is learned where one scout paused. The scouts take turns to be that one.
        undecided = runs[self._pagodas.size % SCOUTS]
        status, _, jumps, paused_at = next((run for run in runs if run[0] != "unknown"), undecided)
        return status, sum(run[1] for run in runs), jumps, paused_at


class LearningSearch:
    """Searches positions of one game. The table and the pagoda functions last from run to run."""

    def __init__(self, game: Problem, team: Team, learn_after: int) -> None:
        self.nodes = 0  # of all its runs
        self._game, self._team, self._group = game, team, group_of_goals(game)
        self._pagodas = Pagodas(game, team.budget)
        self._table = Table(game.encoding.layout, team.budget)
        self._search = DepthFirst(self._table, self._group, self._pagodas)
        self._interval: float = FIRST_INTERVAL
        self._learn_at = learn_after if game.goals else NEVER  # the value of `nodes` at the next pause
        self._is_first_pause = True
        self._functions: list[Weights] = []  # those in `_pagodas`
        self._certificate: Weights | None = None
        if game.partial:
            goal = game.encoding.decode(game.goals[0])
            for weights in finest_within(game.encoding.board, goal, MAX_WEIGHT):
                self._add(weights)

    @property
    def is_learning(self) -> bool:
        return not self._is_first_pause

    def run(self, problem: Problem, nodes: int) -> Outcome:
        """Searches `nodes` more positions. Scouts finish their round, and so may search a few more."""
        before, end = self.nodes, self.nodes + nodes
        scouts = self._scouts if nodes >= SCOUTS_FROM else None
        while self.nodes < end:
            if scouts:
                status, searched, jumps, paused_at = scouts.run_round(problem)
            else:
                next_pause = min(end, self._learn_at)
                status, searched, jumps, paused_at = self._search.run(problem, next_pause - self.nodes)
            self.nodes += searched
            if status != "unknown":
                solution = problem.encoding.board.jumps_at(jumps)
                evidence = self.nodes, problem.backward, tuple(self._functions), self._certificate
                return Outcome(status, self.nodes - before, solution, *evidence)
            if self.nodes >= self._learn_at:
                self._pause(paused_at)
        return Outcome("unknown", self.nodes - before)

    @cached_property
    def _scouts(self) -> Scouts | None:
        has_room = self._team.budget.memory_left >= LEAST_MEMORY
        return Scouts(self._table, self._group, self._pagodas, self._team) if has_room else None

    @cached_property
    def _learner(self) -> "Learner":
        from pegsol.search.bounds.learner import Learner
        from pegsol.search.bounds.potentials import features_of

        return Learner(features_of(self._game.encoding, False), self._group, self._game, MAX_WEIGHT, 1)

    def _add(self, weights: Weights) -> bool:
        """Returns whether the weights were a pagoda function."""
        if is_added := self._pagodas.add(weights):
            self._functions.append(weights)
        return is_added

    def _pause(self, paused_at: int) -> None:
        """Learns from the position where the search paused, and sets the time of the next pause."""
        self._learn_at = NEVER  # unless there is room for more functions
        if self._is_first_pause and not has_highs():
            return
        with suppress(OutOfMemory):
            if self._is_first_pause:  # a single function may refute the whole game, so try the start first
                self._is_first_pause = False
                self._learn(self._game.starts[0])
            self._interval *= GROWTH_IF_LEARNED if self._learn(paused_at) else GROWTH_IF_NOT
            if self._pagodas.size < MAX_PAGODAS:
                self._learn_at = self.nodes + int(self._interval)

    def _learn(self, pegs: int) -> bool:
        """Adds a function that refutes the position, and its images. Returns whether there was one."""
        game, weigh, before = self._game, self._learner.features.weigh, self._pagodas.size
        for pagoda in self._learner.learn(pegs, self._team.budget):
            if self._add(pagoda.weights) and not (self._certificate or game.backward):
                start = weigh(pagoda, game.starts[0])
                if all(start < weigh(pagoda, goal) for goal in game.goals):
                    self._certificate = pagoda.weights
        return self._pagodas.size > before
