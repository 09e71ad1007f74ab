"""The linear programs' solver, HiGHS. It works in floating point, so it only ever suggests weights.

Only this file calls HiGHS. In a browser, `web/site/highspy.py` stands in for the package. Importing this
file takes a tenth of a second.
"""

import os
from collections.abc import Mapping, Sequence

from pegsol._core import Budget
from pegsol.model import warn

# As NumPy loads, its BLAS starts a thread for each core, and each spins for a tenth of a second. We give
# them no work, so ask them to sleep at once, unless the user has set this variable.
_SPIN = "OPENBLAS_THREAD_TIMEOUT"
_ours = _SPIN not in os.environ
os.environ.setdefault(_SPIN, "16")
try:
    import highspy
    import numpy as np
    from numpy.typing import NDArray
finally:
    if _ours:
        os.environ.pop(_SPIN, None)

INFINITE = highspy.kHighsInf
TOLERANCE = 1e-6
MOST_RUNS = 100  # for one solution. The simplex method can go round in a circle when it is paused so often
OPTIONS: dict[str, int | str] = {
    "output_flag": False,
    "presolve": "off",
    "simplex_iteration_limit": 500,  # then we poll, and go on
    "simplex_scale_strategy": 0,
}

Vector = NDArray[np.float64]


class Program:
    """A linear program that is solved again and again, each time from its last solution."""

    def __init__(self, **options: int) -> None:
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in (OPTIONS | options).items():
            self._highs.setOptionValue(option, value)

    def add_variables(self, lower: Sequence[float], upper: Sequence[float]) -> None:
        self._highs.addVars(len(lower), np.array(lower, np.float64), np.array(upper, np.float64))

    def add_row(self, lower: float, factors: Vector, upper: float) -> None:
        """Adds a constraint on the first variables."""
        self._highs.addRow(lower, upper, len(factors), np.arange(len(factors), dtype=np.int32), factors)

    def add_rows(self, rows: Sequence[Mapping[int, int]]) -> None:
        """Adds constraints. A row maps variables to their factors, and must come to 0 or more."""
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        columns = np.array([column for row in rows for column in row], np.int32)
        values = np.array([value for row in rows for value in row.values()], np.float64)
        bounds = np.zeros(len(rows)), np.full(len(rows), INFINITE)
        self._highs.addRows(len(rows), *bounds, len(columns), starts[:-1], columns, values)

    def bound_variable(self, column: int, lower: float, upper: float) -> None:
        self._highs.changeColBounds(column, lower, upper)

    def fix_row(self, row: int, total: float) -> None:
        self._highs.changeRowBounds(row, total, total)

    def minimise(self, costs: Vector) -> None:
        """Sets the costs of the first variables."""
        self._highs.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)

    def objective(self) -> float:
        return self._highs.getObjectiveValue()

    def iterations(self) -> int:
        """Of the latest run."""
        return self._highs.getInfo().simplex_iteration_count

    def dual_ray(self) -> Vector | None:
        """After a run that found no solution: a factor for each row, which shows that there is none."""
        _, has_ray, ray = self._highs.getDualRay()  # type: ignore[attr-defined]
        return ray if has_ray else None

    def solve(self, budget: Budget) -> Vector | None:
        """The variables at the optimum, or None if HiGHS finds no solution."""
        for _ in range(MOST_RUNS):
            budget.check()
            if not self._run():
                return None
            if (status := self._highs.getModelStatus()) != highspy.HighsModelStatus.kIterationLimit:
                break
        is_solved = status == highspy.HighsModelStatus.kOptimal
        return np.array(self._highs.getSolution().col_value) if is_solved else None

    def _run(self) -> bool:
        """Returns whether HiGHS ran without an error.

        HiGHS keeps a pool of threads for each calling thread, and refuses a model that asks for another size.
        So we ask for a pool of one, which starts no thread, and end that pool afterwards. If HiGHS refuses,
        the user's program has a larger pool already, and we use that one (0 threads means any number).
        """
        for threads in (1, 0):
            self._highs.setOptionValue("threads", threads)
            if self._highs.run() != highspy.HighsStatus.kError:
                if threads:
                    highspy.Highs.resetGlobalScheduler(False)
                return True
        why = self._highs.modelStatusToString(self._highs.getModelStatus())
        warn(f"HiGHS failed ({why}): answers stay right, but may take far longer", RuntimeWarning)
        return False


def in_integers(values: Vector, largest: int) -> tuple[list[int], bool]:
    """Scales values of at most 1 to integers, and says whether that was exact. If not, they are rounded."""
    scaled = np.arange(1, largest + 1)[:, None] * np.array(list(set(np.abs(values).round(9).tolist())))
    whole = np.flatnonzero(np.abs(scaled - scaled.round()).max(axis=1) < 10 * TOLERANCE)
    scale = whole[0] + 1 if len(whole) else largest - 1
    return (values * scale).round().astype(int).tolist(), len(whole) > 0
