"""The exact number of solutions."""

from pegsol.model.counts import Count
from pegsol.model.errors import LimitReached
from pegsol.model.holes import Hole
from pegsol.model.puzzle import Puzzle
from pegsol.search.encoding import problem_of
from pegsol.search.levels.bidirectional import JumpSearch
from pegsol.search.levels.engine import Engine
from pegsol.search.levels.step import Step


def count(puzzle: Puzzle, engine: Engine) -> Count:
    problem, stats = problem_of(puzzle), engine.budget.stats
    by_finish: dict[Hole, int] | None = {} if puzzle.goal_rule.is_anywhere else None
    if problem is None:
        return Count("impossible", puzzle, stats(), 0, by_finish)
    goals = {min(engine.group.images(goal)) for goal in problem.goals}
    search = JumpSearch(engine, problem, moves=False, paths=(1, int(len(goals) == 1)))
    try:
        paths = _paths_to(goals, search)
    except LimitReached as error:
        return Count("unknown", puzzle, stats(error.limit), None, None, search.steps)
    if by_finish is not None:
        # A key's path count is the sum over its symmetric positions, which all have the same count.
        finishes = {key: set(engine.group.images(key)) for key in paths if paths[key]}
        shares = ((image, paths[key] // len(images)) for key, images in finishes.items() for image in images)
        by_finish = dict(sorted((min(engine.encoding.decode(image)), share) for image, share in shares))
    total = sum(paths.values())
    return Count("solved" if total else "impossible", puzzle, stats(), total, by_finish, problem.length)


def _paths_to(goals: set[int], search: JumpSearch) -> dict[int, int]:
    """The solutions that end in each of the goals' keys.

    With one key, both sides count their paths, and these multiply where the sides meet. With more, the
    paths from the start flow on through the backward levels, to keep the goals apart.
    """
    engine, length, single = search.engine, search.problem.length, len(goals) == 1
    search.approach(keep_backward=not single)
    if not search.is_open:
        return {}
    level = search.forward.frontier
    for made in range(search.forward.steps + 1, length + 1):
        within = search.backward.levels.pop()
        engine.budget.activity = f"counting the paths to level {made} of {length}"
        step = Step(count_paths=True, within=within, roughly=single)
        passed, level = level, engine.step(f"ahead-{made}", level, step)
        if single:
            return {min(goals): engine.join(level, within)}
        engine.store.drop(passed)
        engine.store.drop(within)
    return {key: paths for key, paths in level.rows(engine.budget) if key in goals}
