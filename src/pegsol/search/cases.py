"""Looks for a proof by cases, which `model/cases.py` defines.

The other searches move one end of the game, and keep the other end fixed. This one makes a few jumps at both
ends, and then counts the jumps between. It tries with ever more effort, so it finds a simple proof first.

If a start leads to an end, then a whole count of each jump, 0 or more, turns the one into the other. If not
even fractional counts can, the linear program's dual ray gives weights that prove so. Otherwise a jump with a
fractional count is split into "at most" and "more", until each part is refuted.
"""

from collections import Counter
from collections.abc import Generator
from typing import TypeVar

from pegsol._core import Budget
from pegsol.model import Board, Jump
from pegsol.model.cases import Case, CountLimits, CountSplit, split_limits
from pegsol.model.proofs import Weights
from pegsol.search.bounds.highs import INFINITE, TOLERANCE, Program, Vector, in_integers

import numpy as np  # isort: skip  (`highs` must be the first to import NumPy)
from pegsol.model.cases import MOST_PARTS, SIDES, GameEnd, Reason, parts
from pegsol.search.encoding import Problem
from pegsol.search.turns import Outcome

PROBES = 8  # the splits that are tried, in looking for one that has a side which needs no further split
SMALL, LARGE = 200, 10**5  # the most that a weight may be if the dual ray is scaled exactly, or else rounded
# The cost of solving the program, and of each of its steps, in nodes of the depth-first search.
NODES_PER_RUN, NODES_PER_STEP = 1000, 100

Found = TypeVar("Found")
Work = Generator[int, None, Found]  # yields the nodes that each piece of work cost, so that it can be paused

# For each try at one goal: the cases that it may look at, and the splits on counts that each case may have.
EFFORTS = ((16, 0), (16, 64), (64, 128), (256, 256))


class Counts(Program):
    """There is a variable for each jump, and an equation for each hole."""

    def __init__(self, board: Board, budget: Budget) -> None:
        super().__init__()
        self._board, self._budget = board, budget
        self._column = {jump: column for column, jump in enumerate(board.jumps)}
        self._limits: CountLimits = {}  # those that the program has now
        self._splits_left = 0
        self._successes = Counter[Jump]()  # how often a probe of each jump has found a refuted side
        self.found_whole_counts = False  # in the latest case, which no amount of splitting can then refute
        self.add_variables([0] * len(board.jumps), [INFINITE] * len(board.jumps))
        rows: list[dict[int, int]] = [{} for _ in board.holes]
        for jump, column in self._column.items():
            for hole, pegs_lost in zip(jump, (1, 1, -1), strict=False):
                rows[board.index[hole]][column] = pegs_lost
        self.add_rows(rows)

    def refute(self, case: Case, splits: int) -> Work[Weights | CountSplit | None]:
        """Looks for a reason that has no more than `splits` splits."""
        for row, hole in enumerate(self._board.holes):
            self.fix_row(row, (hole in case.start) - (hole in case.end))  # the pegs that the hole loses
        self._splits_left, self.found_whole_counts = splits, False
        return (yield from self._refute_within(case, {}))

    def _refute_within(self, case: Case, limits: CountLimits) -> Work[Weights | CountSplit | None]:
        counts = yield from self._counts_within(limits)
        if counts is None:
            return self._weights(case, limits)
        distances = np.abs(counts - counts.round())
        furthest_first = np.argsort(-distances.round(6), kind="stable")
        columns = furthest_first[: np.count_nonzero(distances > TOLERANCE)].tolist()
        self.found_whole_counts = not columns
        if not columns or not self._splits_left:
            return None
        self._splits_left -= 1
        splits = [(self._board.jumps[column], int(counts[column])) for column in columns]
        jump, most = yield from self._choose(splits, limits)
        reasons = []
        for side in split_limits(limits, jump, most):
            if (reason := (yield from self._refute_within(case, side))) is None:
                return None
            reasons.append(reason)
        return CountSplit(jump, most, *reasons)

    def _choose(self, splits: list[tuple[Jump, int]], limits: CountLimits) -> Work[tuple[Jump, int]]:
        splits.sort(key=lambda split: -self._successes[split[0]])
        for split in splits[:PROBES]:
            for side in split_limits(limits, *split):
                if (yield from self._counts_within(side)) is None:
                    self._successes[split[0]] += 1
                    return split
        return splits[0]

    def _counts_within(self, limits: CountLimits) -> Work[Vector | None]:
        for jump in {*limits, *self._limits}:
            if limits.get(jump) != self._limits.get(jump):
                least, most = limits.get(jump, (0, None))
                self.bound_variable(self._column[jump], least, INFINITE if most is None else most)
        self._limits = limits
        counts = self.solve(self._budget)
        yield NODES_PER_RUN + NODES_PER_STEP * self.iterations()
        return counts

    def _weights(self, case: Case, limits: CountLimits) -> Weights | None:
        """The dual ray in integers, if it then still refutes the case."""
        if (ray := self.dual_ray()) is None:
            return None
        ray = -ray / np.abs(ray).max()
        weights, exact = in_integers(ray, SMALL)
        if not exact:  # after rounding, a jump may gain 1. Adding 1 to every weight takes that gain away
            weights = [round(weight * LARGE) + 1 for weight in ray.tolist()]
        return tuple(weights) if case.is_refuted(self._board, tuple(weights), limits) else None


class CaseSearch:
    """It never finds a solution, and gives up on many puzzles that are lost."""

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._board = problem.encoding.board
        self._counts = Counts(self._board, budget)
        self._refuted: dict[Case, Reason] = {}  # by counting, in any try
        self._pagodas: list[Weights] = []  # reasons that are plain weights, which may refute other cases too
        self._countable: set[Case] = set()  # the cases that have whole counts, and so must be split by a jump
        self._work = self._prove_all(problem)

    def run(self, nodes: int) -> Outcome | None:
        """Does as much work as `nodes` of a depth-first search. Returns None once it has given up."""
        spent = 0
        try:
            while spent < nodes:
                spent += next(self._work)
        except StopIteration as end:
            return Outcome("impossible", spent, cases=end.value) if end.value else None
        return Outcome("unknown", spent)

    def _prove_all(self, problem: Problem) -> Work[tuple[tuple[Case, Reason], ...]]:
        """Returns the proof's cases, or none. Cases that only an earlier try needed are left out."""
        proof: dict[Case, Reason] = {}
        for goal in problem.goals:
            root = Case(*map(problem.encoding.decode, (problem.starts[0], goal)))
            for cases, splits in EFFORTS:
                if found := (yield from self._prove(root, cases, splits)):
                    proof |= found
                    break
            else:
                return ()
        return tuple(proof.items()) if sum(map(parts, proof.values())) <= MOST_PARTS else ()

    def _prove(self, root: Case, cases: int, splits: int) -> Work[dict[Case, Reason] | None]:
        """The cases that counting does not refute are all split at one end: the one with fewer jumps."""
        level, proof = [root], dict[Case, Reason]()
        while level:
            cases -= len(level)
            if cases < 0 or any(case.start == case.end for case in level):
                return None
            for case in level:
                yield from self._refute(case, splits)
            left = [case for case in level if case not in self._refuted]
            children = {side: self._children(left, side) for side in SIDES}
            side = min(SIDES, key=lambda side: len(children[side]))
            proof |= {case: self._refuted.get(case, side) for case in level}
            level = children[side]
        return proof

    def _children(self, cases: list[Case], side: GameEnd) -> list[Case]:
        every = (child for case in cases for child in case.children(self._board, side).values())
        return list(dict.fromkeys(every))

    def _refute(self, case: Case, splits: int) -> Work[None]:
        if case in self._refuted or case in self._countable:
            return
        start, end = ([self._board.index[hole] for hole in pegs] for pegs in case)
        fitting = (w for w in self._pagodas if sum(w[i] for i in start) < sum(w[i] for i in end))
        if pagoda := next(fitting, None):
            self._refuted[case] = pagoda
        elif reason := (yield from self._counts.refute(case, splits)):
            self._refuted[case] = reason
            if not isinstance(reason, CountSplit):
                self._pagodas.append(reason)
        elif self._counts.found_whole_counts:
            self._countable.add(case)
