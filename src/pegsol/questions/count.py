"""The exact number of solutions."""

from contextlib import suppress

from pegsol.model import Hole, OutOfMemory, Puzzle, Status
from pegsol.model.counts import Count
from pegsol.runtime.limits import Stopping
from pegsol.search.encoding import Problem, problem_of
from pegsol.search.levels.bidirectional import JumpSearch
from pegsol.search.levels.engine import Engine
from pegsol.search.levels.forward import play_forward
from pegsol.search.levels.step import Step
from pegsol.search.sweep.paths import MOST_HOLES, MOST_SYMMETRIES, paths_by_rank


def count(puzzle: Puzzle, engine: Engine) -> Count:
    problem = problem_of(puzzle)
    if problem is None:
        return _answer(puzzle, engine, 0, {}, 0)
    if not problem.is_reversible:
        return _count_forward(puzzle, problem, engine)
    goals = {min(engine.group.images(goal)) for goal in problem.goals}
    search = JumpSearch(engine, problem, moves=False, paths=(1, int(len(goals) == 1)))
    with Stopping() as stop:
        by_goal = _paths_to(goals, search)
        return _answer(puzzle, engine, sum(by_goal.values()), by_goal, problem.length)
    return Count("unknown", puzzle, stop.stats(engine.budget), None, None, search.steps)


def _answer(puzzle: Puzzle, engine: Engine, total: int, by_goal: dict[int, int], levels_done: int) -> Count:
    """`by_goal` has the path count of each listed goal's key, which the key's images share equally."""
    by_finish = None
    if puzzle.goal.kind in ("any", "one-of"):
        by_hole: dict[Hole, int] = {}
        for key, paths in by_goal.items():
            holes = {hole for image in engine.group.images(key) for hole in engine.encoding.decode(image)}
            by_hole |= dict.fromkeys(holes, paths // len(holes))
        by_finish = {hole: by_hole[hole] for hole in puzzle.board.in_order(by_hole) if by_hole[hole]}
    status: Status = "solved" if total else "impossible"
    return Count(status, puzzle, engine.budget.stats(), total, by_finish, levels_done)


def _count_forward(puzzle: Puzzle, problem: Problem, engine: Engine) -> Count:
    """Goals are listed here only if a peg is kept. There is no symmetry then, so each goal is a key."""
    total = levels_done = 0
    by_goal: dict[int, int] = {}
    passed = engine.seed([])
    stages = play_forward(problem, engine, Step(count_paths=True), "ahead", paths=1)
    with Stopping() as stop:
        for made, (won, live) in enumerate(stages):
            if puzzle.goal.is_listed and len(won):
                goals = set(problem.goals)
                by_goal = {key: paths for key, paths in won.rows(engine.budget) if key in goals}
                total = sum(by_goal.values())
            else:
                total += won.statistics.total
                engine.store.drop(won)
            engine.store.drop(passed)
            passed = live
            levels_done = made
        return _answer(puzzle, engine, total, by_goal, levels_done)
    return Count("unknown", puzzle, stop.stats(engine.budget), None, None, levels_done)


def _paths_to(goals: set[int], search: JumpSearch) -> dict[int, int]:
    """For each of the goals' keys, the number of solutions that end in one of its images.

    With one key, both sides count their paths, and these multiply where the sides meet. With more, the
    paths from the start flow on through the backward levels, to keep the goals apart.
    """
    engine, length = search.engine, search.problem.length
    single = len(goals) == 1
    if len(engine.group) <= MOST_SYMMETRIES and len(engine.encoding.mask) <= MOST_HOLES:
        search.approach(keep_backward=not single, until_sweep=True)
        if search.is_open and search.steps + 1 < length:
            with suppress(OutOfMemory):  # the levels may need less
                by_goal = paths_by_rank(search.problem, engine.team)
                images = {key: set(engine.group.images(key)) for key in goals}
                return {key: sum(by_goal.get(goal, 0) for goal in images[key]) for key in goals}
    search.approach(keep_backward=not single)
    if not search.is_open:
        return {}
    level = search.forward.frontier
    for made in range(search.forward.steps + 1, length + 1):
        within = search.backward.levels.pop()
        engine.budget.activity = f"counting the paths to level {made} of {length}"
        passed, level = level, engine.step(f"ahead-{made}", level, Step(count_paths=True, within=within))
        if single:
            return {min(goals): engine.join(level, within)}
        engine.store.drop(passed)
        engine.store.drop(within)
    return {key: paths for key, paths in level.rows(engine.budget) if key in goals}
