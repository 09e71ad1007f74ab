"""Potentials: weights on a position that one move can raise by at most so much.

A position's potential is the weight of its pegs, less a weight for each Merson region that is full. If
the goal's is more than `rise` times the moves left above a position's, that position is too far away.
A pagoda function has a rise of 0. Counting corners, peg types or regions gives a rise of 1 or more.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from pegsol._core.images import Images
from pegsol._core.layout import Layout
from pegsol._core.regions import regions
from pegsol.model.holes import Hole

MOST_REGIONS = 256


class Potential(NamedTuple):
    weights: tuple[int, ...]  # for each hole and then each region. A region's is never positive
    rise: int


def family(hole: Hole) -> int:
    """A peg keeps the parities of its row and its column for ever."""
    return hole[0] % 2 * 2 + hole[1] % 2


class Terms:
    """What a board's potentials weigh: its holes, and its regions if moves are counted."""

    def __init__(self, layout: Layout, moves: bool) -> None:
        self.layout, self.moves = layout, moves
        self.regions = regions(layout, MOST_REGIONS) if moves else []
        self.masks = [1 << bit for bit in layout.bit_of.values()] + self.regions
        self.families = [family(hole) for hole in layout.board.holes]

    @cached_property
    def jumps(self) -> list[tuple[int, int, int]]:
        """Each as the numbers of its source, over and target."""
        number = {hole: i for i, hole in enumerate(self.layout.board.holes)}
        return [
            (number[jump.source], number[jump.over], number[jump.target]) for jump in self.layout.board.jumps
        ]

    @cached_property
    def regions_at(self) -> list[list[int]]:
        """For each hole, the terms of the regions that hold it."""
        holes = len(self.families)
        return [
            [holes + i for i, each in enumerate(self.regions) if each & bit] for bit in self.masks[:holes]
        ]

    def weigh(self, potential: Potential, pegs: int) -> int:
        return sum(
            w for w, mask in zip(potential.weights, self.masks, strict=True) if w and pegs & mask == mask
        )

    def certify(self, weights: Sequence[int], heights: Sequence[int]) -> Potential:
        """The potential with these weights, and a rise that is proved here, in integers.

        Give each hole any height. A jump's gain is then the height that it drops, plus an excess that we
        charge to the hole it jumps over. In one move the drops cancel but for the first and last hole, no
        hole is jumped twice, and the peg stays in its family. Only regions at its first hole can open.
        """
        holes = len(self.families)
        weights = (*weights[:holes], *(min(0, weight) for weight in weights[holes:]))
        excess = [[0] * holes for _ in range(4)]
        lowest: dict[int, int] = {}
        for source, over, target in self.jumps:
            gain, kin = weights[target] - weights[source] - weights[over], self.families[source]
            excess[kin][over] = max(excess[kin][over], gain - heights[source] + heights[target])
            lowest[kin] = min(lowest.get(kin, heights[target]), heights[target])
        rest = {kin: sum(excess[kin]) - low for kin, low in lowest.items()}
        rises = (
            rest[self.families[source]] + heights[source] - sum(weights[i] for i in self.regions_at[source])
            for source in {source for source, _, _ in self.jumps}
        )
        return Potential(weights, max(0, max(rises, default=0)))

    def obvious(self) -> Iterator[Potential]:
        """Those that need no linear program: the number of pegs, and the full ones of disjoint regions."""
        if not self.moves:
            return
        holes = len(self.families)
        yield Potential((1,) * holes + (0,) * len(self.regions), 0)
        for order in (self.regions, sorted(self.regions, key=lambda region: (region.bit_count(), -region))):
            chosen = disjoint(order)
            yield Potential((0,) * holes + tuple(-(region in chosen) for region in self.regions), 1)

    def images(self, potential: Potential, images: Images) -> list[Potential]:
        """The potential under each of a group's symmetries."""
        turned = (tuple([potential.weights[i] for i in order]) for order in term_orders(self, images))
        return [Potential(weights, potential.rise) for weights in dict.fromkeys(turned)]


def disjoint(regions: Sequence[int]) -> list[int]:
    """Each region that shares no hole with an earlier one that was taken."""
    chosen, taken = [], 0
    for region in regions:
        if not region & taken:
            chosen.append(region)
            taken |= region
    return chosen


@lru_cache(maxsize=16)
def terms_of(layout: Layout, moves: bool) -> Terms:
    return Terms(layout, moves)


@lru_cache(maxsize=16)
def term_orders(terms: Terms, images: Images) -> list[list[int]]:
    """For each symmetry, the term that each term turns into."""
    holes = len(terms.families)
    hole_term, region_term = (
        {mask: i for i, mask in enumerate(masks, first)}
        for masks, first in ((terms.masks[:holes], 0), (terms.regions, holes))
    )
    turned = [
        [(hole_term if i < holes else region_term)[image] for image in images.of(mask)]
        for i, mask in enumerate(terms.masks)
    ]
    return [list(order) for order in zip(*turned, strict=True)]
