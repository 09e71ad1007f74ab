"""Finds pagoda functions by linear programming. Importing this takes a tenth of a second.

What comes out is only a suggestion: the core checks it in integers before it prunes anything.
"""

from collections.abc import Iterable, Sequence

import highspy
import numpy as np
from numpy.typing import NDArray

from pegsol._core.layout import Layout
from pegsol._core.pagodas import MAX_WEIGHT
from pegsol.model.holes import Hole

BOUND = 30.0  # on each weight, against a slack of 1 at the start
TOLERANCE = 1e-6
OPTIONS: dict[str, int | str] = {
    "output_flag": False,
    "presolve": "off",
    "simplex_strategy": 4,
    "simplex_scale_strategy": 0,
}
_SCALES = np.arange(1, MAX_WEIGHT + 1)[:, None]


class PagodaProgram:
    """The variables are a weight for each hole, and a floor that no goal weighs less than.

    The start may weigh at most 1 more than the floor. So the function that puts a position furthest
    below the floor is the one that cuts the straight way from the start to that position earliest.
    """

    def __init__(self, layout: Layout, starts: Sequence[int], goals: Iterable[int]) -> None:
        self._holes = layout.board.holes
        self._bits = [layout.bit_of[hole] for hole in self._holes]
        self._columns = np.arange(len(self._holes) + 1, dtype=np.int32)
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in OPTIONS.items():
            highs.setOptionValue(option, value)
        bounds = np.array([BOUND] * len(self._holes) + [highspy.kHighsInf])
        highs.addVars(len(bounds), -bounds, bounds)

        column = {hole: i for i, hole in enumerate(self._holes)}
        count = len(layout.board.jumps)
        highs.addRows(  # source + over - target >= 0
            count,
            np.zeros(count),
            np.full(count, highspy.kHighsInf),
            3 * count,
            np.arange(0, 3 * count, 3, dtype=np.int32),
            np.array([column[hole] for jump in layout.board.jumps for hole in jump[:3]], dtype=np.int32),
            np.tile([1.0, 1.0, -1.0], count),
        )
        for goal in goals:
            self.add_goal(goal)
        start = np.mean([self._above_floor(start) for start in starts], axis=0)
        highs.addRow(-highspy.kHighsInf, 1, len(self._columns), self._columns, start)

    def _above_floor(self, pegs: int) -> NDArray[np.float64]:
        return np.array([pegs >> bit & 1 for bit in self._bits] + [-1.0])

    def add_goal(self, goal: int) -> None:
        self._highs.addRow(0, highspy.kHighsInf, len(self._columns), self._columns, self._above_floor(goal))

    def refute(self, pegs: int) -> dict[Hole, int] | None:
        """Small integer weights by which this position seems lighter than every goal."""
        self._highs.changeColsCost(len(self._columns), self._columns, self._above_floor(pegs))
        self._highs.run()
        if not self._highs.getObjectiveValue() < -TOLERANCE:
            return None
        weights = np.array(self._highs.getSolution().col_value[:-1])
        if not (largest := np.abs(weights).max()) > 0:
            return None
        scaled = _SCALES * (weights / largest)
        whole = np.flatnonzero(np.abs(scaled - scaled.round()).max(axis=1) < 10 * TOLERANCE)
        # Rounding can make a jump gain 1. Adding 1 to every hole mends that, and weakens the function.
        integers = scaled[whole[0]].round() if len(whole) else scaled[-2].round() + 1
        return dict(zip(self._holes, integers.astype(int).tolist(), strict=True))
