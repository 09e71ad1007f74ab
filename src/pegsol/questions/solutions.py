"""Every solution, one at a time."""

from collections.abc import Iterator
from functools import lru_cache

from pegsol._core.budget import Budget
from pegsol.model.holes import Position
from pegsol.model.jump import Jump, Path
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Result
from pegsol.questions.courses import course_of
from pegsol.questions.solve import solved
from pegsol.questions.solver import Solver

REMEMBERED = 2048  # positions; neighbouring solutions pass through the same ones


def solutions(puzzle: Puzzle, budget: Budget) -> Iterator[Result]:
    """Starts from the solution that `solve` finds, and varies it from the end, where that is cheap."""
    game = course_of(puzzle)
    if game is None:
        return
    solver = Solver(game, budget)

    @lru_cache(maxsize=REMEMBERED)
    def way_on(pegs: Position) -> Path | None:
        return solver.decide(game.starting_at(game.layout.encode(pegs)))

    @lru_cache(maxsize=REMEMBERED)
    def children(pegs: Position) -> dict[Jump, Position]:
        jumps = Puzzle(puzzle.board, pegs, puzzle.goal).legal_jumps()
        return {jump: pegs ^ {jump.source, jump.over, jump.target} for jump in jumps}

    def extend(made: Path, pegs: Position, known: Path) -> Iterator[Result]:
        """The solutions that begin with `made`, of which `made + known` is one."""
        if not known:
            budget.check()
            yield solved(puzzle, made, budget)
            return
        after = children(pegs)
        yield from extend((*made, known[0]), after[known[0]], known[1:])
        for jump, child in after.items():
            if jump != known[0] and (rest := way_on(child)) is not None:
                yield from extend((*made, jump), child, rest)

    if (first := way_on(puzzle.pegs)) is not None:
        yield solved(puzzle, first, budget)
        rest = extend((), puzzle.pegs, first)
        next(rest)  # the first again
        yield from rest
