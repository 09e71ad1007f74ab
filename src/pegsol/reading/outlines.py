"""A board's *outline* is its holes, moved to row 0 and column 0. A familiar one speaks for a reading."""

from collections.abc import Collection
from functools import cache

from pegsol.model import MAX_HOLES, NAMED, Hole, flood
from pegsol.reading.names import named_puzzle

ENGLISH_HOLES = 33  # a smaller well-known board fits scattered pegs too easily to be evidence

Outline = frozenset[Hole]


def outline(holes: Collection[Hole]) -> Outline:
    top, left = min((r for r, _ in holes), default=0), min((c for _, c in holes), default=0)
    return frozenset((r - top, c - left) for r, c in holes)


@cache
def well_known() -> list[Outline]:
    """The outlines of the named boards and of the diamonds, the smallest first."""
    names = [*(f"diamond:{size}" for size in range(5, 16, 2)), *(name for name in NAMED if name != "hoppers")]
    return sorted(dict.fromkeys(frozenset(named_puzzle(name).holes) for name in names), key=len)


@cache
def familiar(height: int, width: int) -> list[Outline]:
    """The outlines of this size that people play on, the smallest first. A rectangle is not among them."""
    found = [board for board in well_known() if size_of(board) == (height, width)] + [
        *_slanted(height, width)
    ]
    if 4 <= height == width <= 15:
        for corner in range(1, height // 2):  # crosses
            arm = range(corner, height - corner)
            found.append(frozenset(hole for r in arm for c in range(width) for hole in ((r, c), (c, r))))
    return sorted(dict.fromkeys(board for board in found if len(board) <= MAX_HOLES), key=len)


def is_familiar(holes: Collection[Hole]) -> bool:
    return (moved := outline(holes)) in familiar(*size_of(moved))


@cache
def _slanted(height: int, width: int) -> dict[Outline, str]:
    """A triangle in each corner, and the hexagon, with their lattices. Under four rows are no evidence."""
    if not 4 <= height == width <= 15:
        return {}
    box = [(r, c) for r in range(height) for c in range(width)]
    shapes = [[(r, c) for r, c in box if c <= r], [(r, c) for r, c in box if c >= r]]
    if height % 2:
        shapes.append([(r, c) for r, c in box if abs(r - c) <= height // 2])
    mirrored = {frozenset((r, width - 1 - c) for r, c in shape): "mirrored-triangular" for shape in shapes}
    return {frozenset(shape): "triangular" for shape in shapes} | mirrored


def lattice_by_shape(holes: Collection[Hole]) -> str | None:
    """The lattice of a triangle or a hexagon, for holes that count from 0."""
    return _slanted(*size_of(holes)).get(frozenset(holes))


def around(cell: Hole) -> list[Hole]:
    """The cell, and the eight that touch it by a side or a corner."""
    row, column = cell
    return [(row + dr, column + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)]


def largest_group(cells: Collection[Hole]) -> set[Hole]:
    """The most cells that are joined to each other by sides or corners."""
    unseen, largest = set(cells), set[Hole]()
    while unseen:
        group = set(flood(unseen.pop(), lambda cell: filter(cells.__contains__, around(cell))))
        unseen -= group
        largest = max(largest, group, key=len)
    return largest


def size_of(holes: Collection[Hole]) -> tuple[int, int]:
    """The numbers of rows and columns, for holes that count from 0."""
    return max(r for r, _ in holes) + 1, max(c for _, c in holes) + 1
