from typing import final

from pegsol._core.budget import Budget
from pegsol._core.pagodas import Pagodas
from pegsol._core.problem import BitProblem
from pegsol._core.symmetry import SymmetryGroup

@final
class DepthFirst:
    nodes: int
    def __init__(self, group: SymmetryGroup, pagodas: Pagodas, budget: Budget) -> None: ...
    def run(self, problem: BitProblem, nodes: int) -> tuple[list[int] | None, int | None]: ...
