"""Counts solutions by two sweeps, which find the winning positions, and then a pass through those by rank."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from pegsol._core import Bitmap, Paths, Stage
from pegsol.runtime.team import Team
from pegsol.search.encoding import Problem
from pegsol.search.sweep.closure import closure
from pegsol.search.sweep.index import index_for
from pegsol.search.symmetry import group_of_board

PART_TILES = 4096  # that a thread takes at once, between two polls of the budget
MOST_HOLES = 63
MOST_SYMMETRIES = 2  # of the puzzle. With more, the levels are quicker, since they keep one image of each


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
    return team.map(lambda first: work(first, first + PART_TILES), range(0, stage.size, PART_TILES))
