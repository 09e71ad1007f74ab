"""The exact number of solutions."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Unpack

from pegsol.model import Hole, OutOfMemory, Puzzle, Status, counted
from pegsol.questions.common import Answer, Keywords, puzzle_for, team_for
from pegsol.reading.load import BoardLike
from pegsol.runtime.limits import Stopping
from pegsol.search.encoding import Problem, problem_of
from pegsol.search.levels.bidirectional import JumpSearch
from pegsol.search.levels.engine import Engine, engine_for
from pegsol.search.levels.forward import play_forward
from pegsol.search.levels.level import LevelStep
from pegsol.search.sweep.contents import MOST_HOLES, MOST_SYMMETRIES, paths_by_rank
from pegsol.showing.text import TableRows, Writer, duration, table_html


def count(
    board: BoardLike = "english",
    *,
    workdir: str | os.PathLike[str] | None = None,
    executor: Any = None,
    **keywords: Unpack[Keywords],
) -> Count:
    """Count the solutions exactly.

    workdir: keep the search's positions in this folder, and resume from what it holds.
    executor: with `workdir`, a Dask client or an Executor to run the work on.
    `solve` explains the other arguments.

    >>> pegsol.count("cracker-barrel").solutions
    29760
    """
    with team_for(keywords, holds_levels=True) as team:
        puzzle = puzzle_for(board, keywords)
        with engine_for(puzzle, team, workdir, executor, "count") as engine:
            return _count(puzzle, engine)


class Count(Answer):
    """How many sequences of jumps reach the goal."""

    solutions: int | None  # None if unknown
    by_finish: dict[Hole, int] | None  # for the goals "any" and "one-of": the solutions that end in each hole
    levels_done: int = 0  # how many jumps deep the count got

    def _details(self) -> dict[str, Any]:
        """Counts can pass 2 ** 53, so JSON holds them as decimal strings."""
        by_finish = None
        if self.by_finish is not None:
            by_finish = {self.puzzle.board.key(hole): str(count) for hole, count in self.by_finish.items()}
        solutions = None if self.solutions is None else str(self.solutions)
        return {"solutions": solutions, "by_finish": by_finish, "levels_done": self.levels_done}

    def _finishes(self, out: Writer) -> TableRows:
        return [[out.notation.hole(hole), f"{count:,}"] for hole, count in (self.by_finish or {}).items()]

    def _words(self, out: Writer) -> Iterator[str]:
        rows = self._finishes(out)
        width = max([3, *(len(hole) for hole, _ in rows)])
        for hole, solutions in rows:
            yield f"  ending in {hole:{width}} {solutions:>{len(f'{self.solutions:,}')}}"
        yield from self._verdict(out)

    def _verdict(self, out: Writer) -> Iterator[str]:
        if self.solutions is None:
            yield out.unknown(self.stats)
            yield f"It had finished {counted(self.levels_done, 'level')}."
        else:
            took = duration(self.stats.seconds)
            yield out.verdict(self.status, f"{counted(self.solutions, 'solution')}, counted in {took}.")

    def __repr__(self) -> str:
        return (
            super().__repr__()
            if self.solutions is None
            else f"<Count: {counted(self.solutions, 'solution')}>"
        )

    def _repr_html_(self) -> str:
        out = Writer(self.puzzle.board)
        return table_html([["last peg", "solutions"], *self._finishes(out)], self._verdict(out))


def _count(puzzle: Puzzle, engine: Engine) -> Count:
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
    stages = play_forward(problem, engine, LevelStep(count_paths=True), "ahead", paths=1)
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
        passed, level = level, engine.step(f"ahead-{made}", level, LevelStep(count_paths=True, within=within))
        if single:
            return {min(goals): engine.join(level, within)}
        engine.store.drop(passed)
        engine.store.drop(within)
    return {key: paths for key, paths in level.rows(engine.budget) if key in goals}
