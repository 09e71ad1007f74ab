from collections.abc import Sequence
from typing import final

from pegsol._core.budget import Budget
from pegsol._core.layout import Layout

MAX_TOTAL: int

@final
class Sieve:
    size: int
    def __init__(
        self, layout: Layout, regions: Sequence[int], functions: Sequence[Sequence[int]], budget: Budget
    ) -> None: ...
    def set_floors(self, floors: Sequence[int]) -> None: ...
