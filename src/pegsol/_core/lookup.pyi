from collections.abc import Callable, Sequence
from typing import Any, final

@final
class Lookup:
    def __init__(
        self,
        memory: memoryview,
        colourings: Sequence[int],
        classes: Sequence[tuple[int, Sequence[int], int]],
        piece_bits: int,
        check: Callable[[int], None],
    ) -> None: ...
    def label_all(self, positions: Any, answers: Any) -> None: ...
