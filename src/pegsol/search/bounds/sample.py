"""A sample of a level, to show what a function would prune there."""

from collections.abc import Iterator, Sequence

from pegsol.search.bounds.pagoda_lp import Vector, feature_rows, np
from pegsol.search.bounds.potentials import Features

MOST_FUNCTIONS = 128
LEAST_USE = 0.003  # the share of the sample that a function must prune to be chosen

Functions = Sequence[Sequence[int]]


class Sample:
    def __init__(self, features: Features, positions: list[int]) -> None:
        self._positions, self._rows = positions, feature_rows(features, positions)
        self._alive = np.ones(len(positions), bool)

    def weights(self, functions: Functions) -> Vector:
        """A matrix product that wakes no pool of threads, which would spin and take the cores from ours."""
        return np.asarray(np.einsum("pt,ft->pf", self._rows, np.array(functions, np.float64)))

    def prune(self, functions: Functions, threshold: int) -> None:
        self._alive &= (self.weights(functions) >= threshold).all(axis=1)

    def survivors(self) -> Iterator[int]:
        """Lazily, so that it skips those that are pruned meanwhile."""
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
