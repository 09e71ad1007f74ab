"""Draws positions evenly from a tablebase's bitmaps."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from pegsol._core import Rows
from pegsol.model import Puzzle
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search.encoding import encoding_for
from pegsol.search.sweep.contents import Contents
from pegsol.search.sweep.index import Index
from pegsol.tablebases.classes import Classes, goals_of, parities_of


class Sampler:
    """For the winning positions, or for the losing positions of the same classes."""

    def __init__(self, puzzle: Puzzle, classes: Classes, memory: memoryview, winning: bool) -> None:
        self._encoding = encoding_for(puzzle)
        masks = list(self._encoding.mask.values())
        members = {parities_of(classes.colourings, goal): goal for goal in goals_of(puzzle)}
        self._contents = []
        for parities, free, offset in classes.classes:
            index = Index(self._encoding, [masks[hole] for hole in free])
            member = sum(masks[hole] for hole in members[tuple(parities)])
            bitmap = index.bitmap(member, memory[offset : offset + index.bytes])
            self._contents.append(Contents(bitmap, Team(unlimited()), absent=not winning))

    def sample(self, count: int, pegs: int, seed: int | None) -> NDArray[np.bool_]:
        """Numbers the positions through all the bitmaps, draws some numbers, and keeps the draw's order."""
        total = sum(each.by_pegs[pegs] for each in self._contents)
        drawn = np.array(Random(seed).sample(range(total), min(count, total)), np.int64)
        ranks, pieces = np.sort(drawn), list[Rows]()
        end = 0
        for each in self._contents:
            first, end = end, end + each.by_pegs[pegs]
            pieces += each.rows(pegs, (ranks[(first <= ranks) & (ranks < end)] - first).tolist())
        return self._encoding.unpacked(self._encoding.words(pieces)[np.searchsorted(ranks, drawn)])
