from collections.abc import Sequence
from typing import final

from pegsol._core.budget import Budget
from pegsol._core.problem import BitProblem

MAX_WEIGHT: int

@final
class Pagodas:
    size: int
    def __init__(self, problem: BitProblem, budget: Budget) -> None: ...
    def add(self, by_hole: Sequence[int]) -> bool: ...
