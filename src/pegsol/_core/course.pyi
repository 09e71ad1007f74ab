from collections.abc import Iterable
from typing import final

from pegsol._core.layout import Layout

@final
class Course:
    layout: Layout
    starts: tuple[int, ...]
    goals: tuple[int, ...]
    length: int
    last_pegs: int
    backward: bool
    def __init__(
        self,
        layout: Layout,
        starts: Iterable[int],
        goals: Iterable[int],
        last_pegs: int,
        backward: bool = False,
    ) -> None: ...
    def starting_at(self, pegs: int) -> Course: ...
    def reversed(self) -> Course: ...
