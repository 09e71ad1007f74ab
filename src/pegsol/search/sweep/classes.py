"""A tablebase's bitmaps: one for each position class that holds a goal, up to symmetry.

No jump changes the parity of the pegs on a *colouring*, and those parities are a position's *class*. Within
one class, the pegs in the *free* holes settle all the rest. A hole is an index into `puzzle.holes` here.
"""

from collections.abc import Iterator, Sequence
from math import comb
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from pegsol._core import Budget, Rows
from pegsol.model import OutOfMemory, Puzzle, PuzzleError, size_in_words
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search.encoding import encoding_for, group_of_board_and_goal
from pegsol.search.sweep.closure import TILE_BYTES, Index, fill, fits, index_for, memory_needed, zeros
from pegsol.search.sweep.contents import Contents

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_GOALS = 1 << 17  # positions that meet the goal. They are listed one by one, in Python


class Class(NamedTuple):
    """The fields' names are keys in a saved file's header."""

    parities: Sequence[int]  # one for each colouring
    free: Sequence[int]  # the hole that gives each bit of a position's place in the bitmap
    offset: int  # of the bitmap, in bytes. Classes that are mirror images share one bitmap


class Classes(NamedTuple):
    colourings: Sequence[Sequence[int]]
    classes: Sequence[Class]

    def check(self, puzzle: Puzzle, size: int) -> None:
        """Raises ValueError unless these are the goals' classes, and their bitmaps fit in `size` bytes."""
        holes, bits = range(min(64, len(puzzle.holes))), len(puzzle.holes) - len(self.colourings)
        offsets = range(0, size - max(TILE_BYTES, 2**bits // 8) + 1, TILE_BYTES)
        lists = [*self.colourings, *(each.free for each in self.classes)]
        if not (
            all(type(hole) is int and hole in holes for each in lists for hole in each)
            and all(len(set(each.free)) == len(each.free) == bits for each in self.classes)
            and all(type(each.offset) is int and each.offset in offsets for each in self.classes)
            and sorted(tuple(each.parities) for each in self.classes)
            == sorted({parities_of(self.colourings, goal) for goal in goals_of(puzzle)})
        ):
            raise ValueError("not this puzzle's classes")


def goals_of(puzzle: Puzzle) -> Iterator[frozenset[int]]:
    goal, holes = puzzle.goal, len(puzzle.holes)
    if goal.is_partial:
        count = 2 ** (holes - len(goal.holes))
    else:  # exact for "at-most". The other goals have no more positions than holes
        count = sum(comb(holes, pegs) for pegs in range(1, min(goal.most, holes) + 1))
    if count > MOST_GOALS:
        raise PuzzleError(f"more than {MOST_GOALS:,} positions meet this goal, which is a tablebase's limit")
    return (frozenset(map(puzzle.board.index.__getitem__, pegs)) for pegs in goal.positions(puzzle.holes))


def parities_of(colourings: Sequence[Sequence[int]], pegs: frozenset[int]) -> tuple[int, ...]:
    return tuple([len(pegs.intersection(colouring)) % 2 for colouring in colourings])


def build(puzzle: Puzzle, team: Team) -> tuple[Classes, memoryview, list[int]]:
    """The classes, their bitmaps end to end, and the count of winning positions for each number of pegs."""
    index = index_for(encoding_for(puzzle))
    classes, goals_at = _lay_out(puzzle, index, team.budget)
    if not fits(index, len(goals_at), team):
        need, limit = map(size_in_words, (memory_needed(index, len(goals_at)), team.budget.memory_limit))
        raise OutOfMemory(f"this tablebase needs {need} of memory, and the limit is {limit}")
    memory = zeros(len(goals_at) * index.bytes, team)
    counts = {}
    for offset, goals in goals_at.items():
        bitmap = index.bitmap(goals[0], memory[offset : offset + index.bytes])
        fill(bitmap, goals, team, backward=True)
        counts[offset] = Contents(bitmap, team).by_pegs
    by_pegs = [sum(counts[each.offset][n] for each in classes.classes) for n in range(len(puzzle.holes) + 1)]
    return classes, memory, by_pegs


def _lay_out(puzzle: Puzzle, index: Index, budget: Budget) -> tuple[Classes, dict[int, list[int]]]:
    """Gives each class a bitmap. Also returns, by each bitmap's offset, the goals to sweep back from."""
    masks = list(index.encoding.mask.values())
    colourings = [[i for i, mask in enumerate(masks) if mask & holes] for holes in index.colourings()]
    free = list(map(masks.index, index.free))
    classes: dict[tuple[int, ...], Class] = {}
    goals_of_class: dict[tuple[int, ...], list[int]] = {}  # only of the first class that uses each bitmap
    for goal in goals_of(puzzle):
        budget.check()
        if (parities := parities_of(colourings, goal)) not in classes:
            # This class takes the next bitmap. Its mirror images read that too, through mirrored free holes.
            offset = len(goals_of_class) * index.bytes
            for image in group_of_board_and_goal(puzzle).permutations:  # the identity is first
                mirrored = parities_of(colourings, frozenset(image[hole] for hole in goal))
                classes.setdefault(mirrored, Class(mirrored, tuple(image[hole] for hole in free), offset))
            goals_of_class[parities] = []
        if parities in goals_of_class:
            goals_of_class[parities].append(sum(masks[hole] for hole in goal))
    goals_at = {classes[parities].offset: goals for parities, goals in goals_of_class.items()}
    return Classes(colourings, list(classes.values())), goals_at


class Sampler:
    """Draws evenly from the winning positions, or from the losing positions of the same classes."""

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

    def sample(self, count: int, pegs: int, seed: int | None) -> "NDArray[np.bool_]":
        """Numbers the positions through all the bitmaps, draws some numbers, and keeps the draw's order."""
        import numpy as np

        total = sum(each.by_pegs[pegs] for each in self._contents)
        drawn = np.array(Random(seed).sample(range(total), min(count, total)), np.int64)
        ranks, pieces = np.sort(drawn), list[Rows]()
        end = 0
        for each in self._contents:
            first, end = end, end + each.by_pegs[pegs]
            pieces += each.rows(pegs, (ranks[(first <= ranks) & (ranks < end)] - first).tolist())
        return self._encoding.unpacked(self._encoding.words(pieces)[np.searchsorted(ranks, drawn)])
