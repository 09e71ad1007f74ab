from collections.abc import Sequence
from typing import final

from pegsol._core.budget import Budget
from pegsol._core.geometry import Layout
from pegsol._core.rows import Rows

@final
class Bitmap:
    layout: Layout
    memory: memoryview
    tiles: int
    def __init__(
        self, layout: Layout, free: Sequence[int], basis: Sequence[int], origin: int, memory: memoryview
    ) -> None: ...
    def __contains__(self, pegs: int) -> bool: ...
    def keep(self, rows: Rows, budget: Budget) -> Rows: ...
