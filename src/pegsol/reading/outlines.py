"""What a set of holes looks like, as evidence for how to read it."""

from collections.abc import Collection
from functools import cache

from pegsol.model.holes import Hole
from pegsol.model.shapes import NAMED, shape

Outline = frozenset[Hole]


def outline(holes: Collection[Hole]) -> Outline:
    top, left = min((r for r, _ in holes), default=0), min((c for _, c in holes), default=0)
    return frozenset((r - top, c - left) for r, c in holes)


@cache
def _well_known() -> set[Outline]:
    boards = {frozenset(shape(f"diamond:{size}").holes) for size in range(5, 16, 2)}
    for named in NAMED.values():
        rows = named.start.split("/")
        cells = [(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol != "#"]
        boards.add(frozenset(shape(named.start).holes if ":" in named.start else cells))
    return boards


def is_well_known(holes: Collection[Hole]) -> bool:
    return outline(holes) in _well_known()


def is_triangle_or_hexagon(holes: Collection[Hole]) -> bool:
    """As they are stored: left-aligned. The smallest are as likely to be square boards, and do not count."""
    holes = outline(holes)
    size = max((r for r, _ in holes), default=0) + 1
    box = [(r, c) for r in range(size) for c in range(size)]
    triangle = {(r, c) for r, c in box if c <= r}
    return size > 3 and holes in (triangle, {(r, c) for r, c in box if abs(r - c) <= size // 2 * (size % 2)})


def is_mirrored(holes: Collection[Hole]) -> bool:
    """Whether its left half mirrors its right, or it is a well-known board."""
    return outline(holes) == outline([(r, -c) for r, c in holes]) or is_well_known(holes)


def is_connected(holes: Collection[Hole]) -> bool:
    """By sides or corners."""
    unseen = set(holes)
    reached = [unseen.pop()] if unseen else []
    for r, c in reached:
        near = unseen.intersection([(r + dr, c + dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1)])
        unseen -= near
        reached += near
    return not unseen


def fills_well_known_board(pegs: Collection[Hole], height: int, width: int) -> bool:
    """Whether the pegs fill more than half of a well-known board of this size, and keep within it."""
    return any(
        board.issuperset(pegs) and 2 * len(pegs) > len(board)
        for board in _well_known()
        if (max(r for r, _ in board), max(c for _, c in board)) == (height - 1, width - 1)
    )
