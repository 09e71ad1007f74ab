from collections.abc import Iterable, Sequence
from typing import final

from pegsol._core.geometry import Layout

@final
class SymmetryGroup:
    layout: Layout
    permutations: tuple[Sequence[int], ...]
    def __init__(self, layout: Layout, permutations: Iterable[Sequence[int]]) -> None: ...
    def __len__(self) -> int: ...
    def images(self, pegs: int) -> list[int]: ...
