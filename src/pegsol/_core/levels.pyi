from collections.abc import Iterable
from typing import final

from pegsol._core.budget import Budget
from pegsol._core.images import Images
from pegsol._core.rows import Rows
from pegsol._core.sieve import Sieve

@final
class Worker:
    bucket_bytes: int
    def __init__(self, images: Images, budget: Budget, quiet: bool) -> None: ...
    def open(
        self,
        kind: str,
        backward: bool,
        limbs: int,
        bits: int,
        size: int,
        room: int,
        screen: Rows | None = None,
    ) -> None: ...
    def make_screen(self, shards: Iterable[Rows], words: int) -> Rows: ...
    def spread(self, rows: Rows, first: int) -> tuple[int, bool]: ...
    def bucket(self, index: int) -> Rows: ...
    def merge(
        self,
        bits: int,
        pieces: list[Rows],
        sieve: Sieve | None = None,
        within: Iterable[Rows] | None = None,
        without: Iterable[Rows] = (),
    ) -> Rows: ...
    def join(self, bits: int, rows: Rows, others: Iterable[Rows]) -> int: ...
    def lightest(self, sieve: Sieve, rows: Rows) -> list[int]: ...
