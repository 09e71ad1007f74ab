"""Learns potentials by a linear program, for the depth-first search and for the levels.

The program only suggests weights. `Features.certify` works out in integers what they prove.
"""

from collections.abc import Iterable, Iterator, Sequence

from pegsol._core import Budget, SymmetryGroup
from pegsol.search.bounds.highs import INFINITE, TOLERANCE, Program, Vector, in_integers
from pegsol.search.bounds.potentials import PEG_TYPES, Features, Orbit, Potential
from pegsol.search.encoding import Problem

import numpy as np  # isort: skip  (`highs` must be the first to import NumPy)

BOUND = 30.0  # on each weight, on the scale where the start's slack is 1
PRIMAL = 4  # HiGHS's number for the simplex method that suits a program whose objective alone changes
MOST_FUNCTIONS = 128
LEAST_USE = 0.003  # the share of the sample that a function must prune to be chosen

Functions = Sequence[Sequence[int]]


class PagodaLP(Program):
    """The variables are the weights, a threshold that every goal reaches, and the rise with its certificate.

    A position's *slack* is its potential, less the threshold, plus the rise for each move that is left. The
    program looks for a potential by which a given position's slack is negative.
    With `sign` -1 the search runs backwards, so potentials are negated, and `goals` are the player's starts.
    Weights may be negative only if `signed`.
    """

    def __init__(
        self, features: Features, sign: int, starts: Vector, goals: Vector, moves: int, signed: bool
    ) -> None:
        super().__init__(simplex_strategy=PRIMAL)
        self._features, self._sign = features, sign
        holes, self._size = features.holes, len(features.masks)
        lower = [-BOUND if signed else 0] * self._size + [-INFINITE, 0]
        upper = [BOUND] * holes + [0] * len(features.regions) + [INFINITE, BOUND if features.moves else 0]
        self.add_variables(lower, upper)  # the weights, the threshold and the rise
        rows = [{source: 1, over: 1, target: -1} for source, over, target in features.jumps]
        self.add_rows(rows + self._allow_rises(rows) if features.moves else rows)
        for goal in goals:
            self.add_row(0, self._slack(goal, 0), INFINITE)
        # The start's slack is 1 at most. The potential that gives a position the least slack is then the one
        # that reaches 0 earliest on the way from the start to that position. It tends to prune much else too.
        self.add_row(-INFINITE, self._slack(starts.mean(axis=0), moves), 1)

    def _allow_rises(self, jump_rows: list[dict[int, int]]) -> list[dict[int, int]]:
        """Adds the heights and excesses that `Features.certify` explains, and returns their rows."""
        features, rise, height = self._features, self._size + 1, self._size + 2
        total = height + features.holes  # of each peg type's excesses
        excess: dict[tuple[int, int], int] = {}
        for row, (source, over, target) in zip(jump_rows, features.jumps, strict=True):
            column = excess.setdefault((features.peg_types[source], over), total + PEG_TYPES + len(excess))
            row |= {height + source: 1, height + target: -1, column: 1}
        added = features.holes + PEG_TYPES + len(excess)
        self.add_variables([0] * added, [INFINITE] * added)
        totals = [
            {total + kind: 1} | {c: -1 for (of, _), c in excess.items() if of == kind}
            for kind in range(PEG_TYPES)
        ]
        return totals + [
            {rise: 1, height + hole: -1, total + features.peg_types[hole]: -1}
            | dict.fromkeys(features.regions_at[hole], 1)
            for hole in sorted({source for source, _, _ in features.jumps})
        ]

    def _slack(self, position: Vector, moves: int) -> Vector:
        return np.concatenate([self._sign * position, [-1, moves]])

    def refute(self, position: Vector, moves: int, largest: int, budget: Budget) -> Potential | None:
        """A potential by which a position seems too far from the goals, with no weight beyond `largest`."""
        self.minimise(self._slack(position, moves))
        values = self.solve(budget)
        if values is None or not self.objective() < -TOLERANCE:
            return None
        size, holes = self._size, self._features.holes
        weights, heights = values[:size], values[size + 2 : size + 2 + holes]
        if not (heaviest := np.abs(weights).max()) > 0:
            return None
        integers, exact = in_integers(np.concatenate([weights, heights]) / heaviest, largest)
        if not exact:  # after rounding, a jump may gain 1. Adding 1 to every weight takes that gain away
            integers[:holes] = [weight + 1 for weight in integers[:holes]]
        potential = self._features.certify(integers[:size], integers[size:] or [0] * holes)
        return potential if self._features.moves or potential.rise == 0 else None


def feature_rows(features: Features, positions: Iterable[int]) -> Vector:
    """A row for each position, with 1 for each feature that counts in it."""
    pegs, masks = (
        np.frombuffer(b"".join([bits.to_bytes(16, "little") for bits in each]), np.uint64).reshape(-1, 2)
        for each in (positions, features.masks)
    )
    return np.asarray(masks[:, 0] & ~pegs[:, :1] | masks[:, 1] & ~pegs[:, 1:] == 0, np.float64)


class Learner:
    """Learns for a search towards the goals or, if `sign` is -1, back towards the start.

    No weight that it learns is above `most`.
    """

    def __init__(self, features: Features, group: SymmetryGroup, game: Problem, most: int, sign: int) -> None:
        self.features, self._group, self._largest, self._sign = features, group, most, sign
        self._origins, self._ends = (feature_rows(features, x) for x in (game.starts, game.goals)[::sign])
        self._programs: dict[int, PagodaLP] = {}  # only the latest, under its number of moves
        self._signed = not game.partial
        self.learned: list[Orbit] = []

    def learn(self, pegs: int, budget: Budget, moves_left: int = 0, moves: int = 0) -> Orbit:
        """A new potential by which the position is too far from where the search must end, with its images.

        Returns [] if there is none. Where moves count, the position has `moves_left` of a game's `moves`.
        """
        budget.check()
        if moves not in self._programs:
            program = PagodaLP(self.features, self._sign, self._origins, self._ends, moves, self._signed)
            self._programs = {moves: program}
        (row,) = feature_rows(self.features, [pegs])
        found = self._programs[moves].refute(row, moves_left, self._largest, budget)
        if found is None or any(found in orbit for orbit in self.learned):
            return []
        self.learned.append(self.features.orbit(found, self._group))
        return self.learned[-1]


class Sample:
    """Some of a level's positions, to estimate how much a function would prune there."""

    def __init__(self, features: Features, positions: list[int]) -> None:
        self._positions, self._rows = positions, feature_rows(features, positions)
        self._alive = np.ones(len(positions), bool)

    def weights(self, functions: Functions) -> Vector:
        """Each position's weight by each function. Unlike `@`, `einsum` wakes no BLAS threads."""
        return np.asarray(np.einsum("pt,ft->pf", self._rows, np.array(functions, np.float64)))

    def prune(self, functions: Functions, threshold: int) -> None:
        self._alive &= (self.weights(functions) >= threshold).all(axis=1)

    def survivors(self) -> Iterator[int]:
        """The positions not yet pruned. It is lazy, and skips those that are pruned while it runs."""
        return (pegs for i, pegs in enumerate(self._positions) if self._alive[i])

    def cover(self, functions: Functions, thresholds: Sequence[int]) -> list[int]:
        """Chooses greedily the functions that between them prune most, and gives their indices."""
        prunes = (self.weights(functions) < np.array(thresholds)).T
        chosen: list[int] = []
        while len(chosen) < MOST_FUNCTIONS and prunes.size:
            best = int(prunes.sum(axis=1).argmax())
            if prunes[best].sum() <= LEAST_USE * prunes.shape[1]:
                break
            chosen.append(best)
            prunes = prunes[:, ~prunes[best]]
        return chosen
