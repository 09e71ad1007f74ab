"""Counts what a bitmap holds: its positions by their number of pegs, and the solutions through them."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import xor
from struct import pack

from pegsol._core import Bitmap, Paths, Rows, Stage, SymmetryGroup, count_span, count_tiles, list_tiles
from pegsol.runtime.limits import unlimited
from pegsol.runtime.team import Team
from pegsol.search.encoding import Problem, group_of_board
from pegsol.search.sweep.closure import Index, closure, echelon, index_for

PART_TILES = 1 << 16  # tiles that are counted between two polls of the budget: a few milliseconds
PART_CHANGES = 18  # likewise, 2 ** 18 symmetric positions are looked up between two polls

PATH_TILES = 4096  # that a thread takes at once, between two polls of the budget
MOST_HOLES = 63
MOST_SYMMETRIES = 2  # of the puzzle. With more, the levels are quicker, since they keep one image of each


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


def paths_by_rank(problem: Problem, team: Team) -> dict[int, int]:
    """For each goal that can be reached, the number of solutions that end there."""
    index, (start,) = index_for(problem.encoding), problem.starts
    reachable = closure(index, [start], team)
    if not (goals := [goal for goal in problem.goals if goal in reachable]):
        return {}
    winning = closure(index, goals, team, backward=True, within=reachable)
    del reachable
    if len(goals) == 1 and (total := _by_halves(problem, goals[0], winning, team)) is not None:
        return {goals[0]: total}
    (last,) = deque(_stages(problem, problem.length, winning, team), maxlen=1)
    return {goal: last.paths_to(goal) for goal in goals}


def _by_halves(problem: Problem, goal: int, winning: Bitmap, team: Team) -> int | None:
    """The count from the first half of the game alone, if that is possible and its counts fit in one limb.

    If a turn of the board makes the puzzle its own reverse, the paths from a position to the goal are as many
    as those from the start to its turned complement.
    """
    group = group_of_board(problem.encoding)
    images = group.images(problem.encoding.layout.full ^ goal)
    if problem.starts[0] not in images:
        return None
    last_two = deque[Stage](maxlen=1 + problem.length % 2)
    for stage in _stages(problem, (problem.length + 1) // 2, winning, team):
        if stage.limbs > 1:
            return None
        last_two.append(stage)
    return sum(
        _in_parts(partial(stage.join, last_two[0], group, images.index(problem.starts[0])), stage, team)
    )


def _stages(problem: Problem, jumps: int, winning: Bitmap, team: Team) -> Iterator[Stage]:
    """The path counts of the start, and then after each jump, up to `jumps`."""
    budget, pegs = team.budget, problem.starts[0].bit_count()
    budget.activity = "listing the winning positions"
    paths = Paths(winning, budget, pegs - jumps)
    team.map(paths.tally, range(paths.parts))
    paths.make_room()
    team.map(paths.fill, range(paths.parts))
    yield (stage := Stage(paths, pegs, limbs := 1, problem.starts[0]))
    for made in range(1, jumps + 1):
        budget.activity = f"counting the paths to level {made} of {problem.length}"
        parents, stage = stage, Stage(paths, pegs - made, limbs)
        budget.nodes += stage.positions
        top = max(_in_parts(partial(stage.add_parents, parents), stage, team))
        if (top + 1) * len(problem.encoding.board.lines) >> 64:  # the next sums could overflow
            limbs += 1
        del parents
        yield stage


def _in_parts(work: Callable[[int, int], int], stage: Stage, team: Team) -> list[int]:
    return team.map(lambda first: work(first, first + PATH_TILES), range(0, stage.size, PATH_TILES))
