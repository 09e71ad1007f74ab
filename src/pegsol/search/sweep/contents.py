"""Counts and lists the positions in a bitmap, by their number of pegs."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import xor
from struct import pack

from pegsol._core import Bitmap, Rows, SymmetryGroup, count_span, count_tiles, list_tiles
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search.sweep.index import Index, echelon

PART_TILES = 1 << 16  # tiles that are counted between two polls of the budget: a few milliseconds
PART_CHANGES = 18  # likewise, 2 ** 18 symmetric positions are looked up between two polls


class Contents:
    """With `absent`, it describes the positions of the class that are not in the bitmap."""

    def __init__(self, bitmap: Bitmap, team: Team, absent: bool = False) -> None:
        self._bitmap, self._absent = bitmap, absent
        self._parts = [(at, min(at + PART_TILES, bitmap.tiles)) for at in range(0, bitmap.tiles, PART_TILES)]
        team.budget.activity = "counting a bitmap's positions"
        self._counts = team.map(lambda part: count_tiles(bitmap, *part, absent), self._parts)
        self.by_pegs = _sums(self._counts)

    def rows(self, pegs: int, ranks: Sequence[int] | None = None) -> Iterator[Rows]:
        """The positions with `pegs` pegs, in the index's order. Ascending `ranks` pick some of them."""
        key_words = 1 + self._bitmap.layout.wide
        end = 0
        for part, counts in zip(self._parts, self._counts, strict=True):
            count = counts[pegs]
            first, end = end, end + count  # the ranks in this part
            chosen = None
            if ranks is not None:
                here = [rank - first for rank in ranks[bisect_left(ranks, first) : bisect_left(ranks, end)]]
                count, chosen = len(here), pack(f"={len(here)}Q", *here)
            if count:
                found = Rows(unlimited(), key_words, 0, count)
                list_tiles(self._bitmap, *part, self._absent, pegs, chosen, found)
                yield found

    def orbits(self, index: Index, group: SymmetryGroup, member: int, team: Team) -> list[int]:
        """`by_pegs`, up to symmetry. Each symmetry must fix the bitmap, and also its position `member`.

        By Burnside's lemma, that is the mean, over the symmetries, of how many positions each one fixes.
        Those positions are `member`, XORed with any subset of the changes that the symmetry fixes.
        """
        parts = []
        for symmetry in range(1, len(group)):
            changes = _fixed_changes(index, group, symmetry)
            quick, slow = changes[:PART_CHANGES], changes[PART_CHANGES:]
            subsets = (subset for size in range(len(slow) + 1) for subset in combinations(slow, size))
            parts += [(reduce(xor, subset, member), quick) for subset in subsets]
        fixed = team.map(lambda part: count_span(self._bitmap, *part), parts)
        return [count // len(group) for count in _sums([self.by_pegs, *fixed])]


def _fixed_changes(index: Index, group: SymmetryGroup, symmetry: int) -> list[int]:
    """A basis for the changes (sets of holes to flip) that keep the class, and that the symmetry fixes.

    A row has a change in its low 128 bits, and above them its difference from its image. Elimination finds
    the sums whose difference is 0.
    """
    rows = [(change ^ group.images(change)[symmetry]) << 128 | change for change in index.basis.values()]
    order = [*(hole << 128 for hole in index.encoding.mask.values()), *reversed(index.free)]
    return [row for row in reversed(echelon(rows, order).values()) if not row >> 128]


def _sums(counts: Iterable[list[int]]) -> list[int]:
    return list(map(sum, zip(*counts, strict=True)))
