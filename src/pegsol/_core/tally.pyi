from collections.abc import Sequence

from pegsol._core.bitmap import Bitmap
from pegsol._core.rows import Rows

def count_tiles(bitmap: Bitmap, first: int, end: int, absent: bool) -> list[int]: ...
def list_tiles(
    bitmap: Bitmap, first: int, end: int, absent: bool, pegs: int, ranks: bytes | None, found: Rows
) -> None: ...
def count_span(bitmap: Bitmap, pegs: int, changes: Sequence[int]) -> list[int]: ...
