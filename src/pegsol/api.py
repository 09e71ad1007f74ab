"""The public functions. Each reads its puzzle, sets its limits, and hands over to a question."""

from collections.abc import Iterator

from pegsol.model.errors import PuzzleError, quoted
from pegsol.model.results import Result
from pegsol.questions import solutions as _solutions
from pegsol.questions import solve as _solve
from pegsol.questions.limits import OnProgress, make_budget
from pegsol.reading.load import BoardLike, GoalLike, HoleLike, LegendLike, load

METHODS = ("auto", "recursive", "beam")


def solve(
    board: BoardLike = "english",
    *,
    vacancy: HoleLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    method: str = "auto",
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Result:
    """Find a solution, or prove that there is none. `load` explains the puzzle's arguments.

    method: "recursive" is complete, "beam" finds solutions fast, and "auto" combines them.
    time_limit: in seconds. Reaching a limit gives the status "unknown".
    memory_limit: in bytes, for the search's tables.
    progress: called with a `Progress` about 20 times a second. What it raises ends the work.
    """
    if method not in METHODS:
        raise PuzzleError(f"unknown method {quoted(method)}: choose auto, recursive or beam")
    budget = make_budget(time_limit, memory_limit, progress)
    puzzle = load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend)
    return _solve.solve(puzzle, budget, method)


def solutions(
    board: BoardLike = "english",
    *,
    vacancy: HoleLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Iterator[Result]:
    """Yield every solution once, lazily. Raises `LimitReached` if a limit cuts it short.

    The arguments are those of `solve`. The time runs from this call.
    """
    budget = make_budget(time_limit, memory_limit, progress)
    puzzle = load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend)
    return _solutions.solutions(puzzle, budget)
