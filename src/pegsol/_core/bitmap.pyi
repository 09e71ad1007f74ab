from collections.abc import Sequence
from typing import final

from pegsol._core.geometry import Layout

@final
class Bitmap:
    layout: Layout
    memory: memoryview
    tiles: int
    def __init__(
        self, layout: Layout, free: Sequence[int], basis: Sequence[int], origin: int, memory: memoryview
    ) -> None: ...
    def __contains__(self, pegs: int) -> bool: ...
