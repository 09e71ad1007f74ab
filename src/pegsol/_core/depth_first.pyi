from typing import final

from pegsol._core.budget import Budget
from pegsol._core.pagodas import Pagodas
from pegsol._core.problem import BitProblem
from pegsol._core.symmetry import SymmetryGroup

MERGE_PARTS: int

@final
class DepthFirst:
    nodes: int
    def __init__(
        self,
        group: SymmetryGroup,
        pagodas: Pagodas,
        budget: Budget,
        main: DepthFirst | None = None,
        lane: int = 0,
        room: int = 0,
    ) -> None: ...
    def begin_growth(self) -> int: ...
    def move(self, part: int) -> None: ...
    def end_growth(self) -> None: ...
    def merge(self, lanes: list[DepthFirst], part: int) -> None: ...
    def run(self, problem: BitProblem, nodes: int) -> tuple[list[int] | None, int | None]: ...
