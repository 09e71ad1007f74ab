from collections.abc import Sequence
from typing import TypeAlias, final

from pegsol._core.budget import Budget
from pegsol._core.geometry import Layout

MAX_TOTAL: int
Ints: TypeAlias = Sequence[int]

@final
class BoundFilter:
    def __init__(
        self, layout: Layout, regions: Ints, functions: Sequence[Ints], least: Ints, budget: Budget
    ) -> None: ...
