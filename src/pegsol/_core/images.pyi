from collections.abc import Iterable
from typing import final

from pegsol._core.layout import Layout
from pegsol.model.symmetry import Symmetry

@final
class Images:
    layout: Layout
    symmetries: tuple[Symmetry, ...]
    def __init__(self, layout: Layout, symmetries: Iterable[Symmetry]) -> None: ...
    def of(self, pegs: int) -> list[int]: ...
