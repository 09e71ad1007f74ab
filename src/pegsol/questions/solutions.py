"""Every solution, one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Unpack

from pegsol._core import Budget
from pegsol.model import Jump, Jumps, Puzzle, confirmed
from pegsol.questions.common import Keywords, puzzle_for, team_for
from pegsol.questions.solve import Result
from pegsol.reading.load import BoardLike
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver

REMEMBERED = 2048  # positions. One solution and the next mostly pass through the same ones


def solutions(board: BoardLike = "english", **keywords: Unpack[Keywords]) -> Iterator[Result]:
    """Yield every solution once, lazily, on one thread. Raises `LimitReached` if a limit cuts it short.

    `solve` explains the arguments. `time_limit` counts from this call, including the time between solutions.
    """
    budget = team_for(keywords).budget
    return _solutions(puzzle_for(board, keywords), budget)


def _solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Result]:
    """Starts with the solution that `solve` finds, and varies its last jumps first, which is cheapest."""
    if (game := problem_of(puzzle)) is None:
        return
    solver = Solver(game, Team(budget))

    @lru_cache(maxsize=REMEMBERED)
    def solution_from(now: Puzzle) -> Jumps | None:
        outcome = solver.decide(game.starting_at(now))
        return outcome.jumps if outcome.status == "solved" else None

    @lru_cache(maxsize=REMEMBERED)
    def children(now: Puzzle) -> dict[Jump, Puzzle]:
        return {jump: now.apply(jump) for jump in now.legal_jumps()}

    def extend(made: Jumps, now: Puzzle, known: Jumps) -> Iterator[Result]:
        """The solutions that begin with `made`, of which `made + known` is one."""
        if not known:
            budget.check()
            yield Result("solved", puzzle, budget.stats(), confirmed(puzzle, made))
            return
        after = children(now)
        yield from extend((*made, known[0]), after[known[0]], known[1:])
        for jump, child in after.items():
            if jump != known[0] and (rest := solution_from(child)) is not None:
                yield from extend((*made, jump), child, rest)

    if (first := solution_from(puzzle)) is not None:
        yield Result("solved", puzzle, budget.stats(), confirmed(puzzle, first))
        yield from islice(extend((), puzzle, first), 1, None)  # `extend` begins with that first solution
