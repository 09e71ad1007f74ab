"""The public functions. Each reads its puzzle, sets its limits, and calls its module in `questions`.

All questions but `solve` are imported when first asked, to keep start-up short.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any

from pegsol.model import (
    ANYWHERE,
    Advice,
    FewestMoves,
    FewestPegs,
    Hints,
    MostPegs,
    Puzzle,
    PuzzleError,
    Result,
    Review,
    Verification,
    checked_path,
    choice,
)
from pegsol.questions import solve as _solve
from pegsol.reading.load import BoardLike, GoalLike, HolesLike, LegendLike, board_to_fill, load
from pegsol.reading.settings import is_any
from pegsol.reading.shapes import answerable
from pegsol.runtime.limits import OnProgress, level_budget, make_budget
from pegsol.runtime.team import Team

if TYPE_CHECKING:
    from pegsol._core import Budget
    from pegsol.model.counts import Census, Count
    from pegsol.model.packs import Generated, Pack
    from pegsol.model.steps import Explanation
    from pegsol.model.surveys import Survey
    from pegsol.questions.tablebase import Tablebase
    from pegsol.reading.batches import LevelsLike
    from pegsol.reading.load import MovesLike

METHODS = ("auto", "recursive", "beam")


def refuse_goal(goal: object) -> None:
    if goal is not None and not is_any(goal):
        raise PuzzleError(
            "the fewest and the most pegs may be left anywhere, so these questions take no goal"
        )


def from_lines(
    lines: Iterable[Sequence[Any]],
    *,
    vacancy: Any = None,
    pegs_at: Any = None,
    goal: Any = None,
    keep: Any = None,
    coordinates: Any = None,
) -> Puzzle:
    """A puzzle on any board. A line is three labels, with the middle one second, and is jumped both ways.

    A label is a string, an integer or a tuple of those, and is one hole. `load` explains the keywords.
    coordinates: an (x, y) for each label, with y running down, to draw the board by.
    """
    record = {"lines": lines, "coordinates": coordinates}
    return load(record, vacancy=vacancy, pegs_at=pegs_at, goal=goal, keep=keep)


def from_graph(
    graph: Any,
    *,
    vacancy: Any = None,
    pegs_at: Any = None,
    goal: Any = None,
    keep: Any = None,
    coordinates: Any = None,
) -> Puzzle:
    """As `from_lines`, where every path of two edges is a line.

    graph: a list of edges, or anything with `edges`, as in networkx. The nodes' `pos` are coordinates.
    """
    from pegsol.reading.documents import graph_record

    record = graph_record(graph) | ({} if coordinates is None else {"coordinates": coordinates})
    return load(record, vacancy=vacancy, pegs_at=pegs_at, goal=goal, keep=keep)


def solve(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    method: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Result:
    """Find a solution, or prove that there is none. `load` explains the puzzle's arguments.

    method: "recursive" is depth first, "beam" is quicker to find a solution, and "auto" combines them.
    threads: by default one for each core, once a search is long. The answer is the same on any number.
    time_limit: in seconds. Reaching a limit gives the status "unknown".
    memory_limit: in bytes, for the search's tables.
    progress: called with a `Progress` about 20 times a second. If it raises, the work ends with that error.
    """
    method = choice(method, METHODS, "method")
    with Team(make_budget(time_limit, memory_limit, progress), threads) as team:
        puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
        return _solve.solve(puzzle, team, method)


def explain(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    method: str = "auto",
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Explanation":
    """Find a solution that is easy to learn: few steps, each a move or the removal of a block of pegs.

    `solve` explains the arguments. A limit gives "unknown", with the best steps so far.
    """
    from pegsol.questions.explain import explain

    method = choice(method, METHODS, "method")
    with Team(make_budget(time_limit, memory_limit, progress), threads) as team:
        puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
        return explain(puzzle, team, method)


def solutions(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Iterator[Result]:
    """Yield every solution once, lazily. Raises `LimitReached` if a limit cuts it short.

    `solve` explains the arguments. `time_limit` counts from this call, including the time between solutions.
    """
    from pegsol.questions.solutions import solutions

    budget = make_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    return solutions(puzzle, budget)


def fewest_pegs(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> FewestPegs:
    """Find the game that leaves the fewest pegs. It takes no goal. A limit gives the best so far."""
    from pegsol.questions.fewest_pegs import fewest_pegs

    refuse_goal(goal)
    budget = make_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    with Team(budget, threads) as team:
        return fewest_pegs(puzzle, team)


def most_pegs(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> MostPegs:
    """Find the game that ends, with no jump possible, on the most pegs. It takes no goal."""
    from pegsol.questions.most_pegs import most_pegs
    from pegsol.search.levels.engine import engine_for

    refuse_goal(goal)
    budget = level_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))._replace(
        goal=ANYWHERE
    )
    with engine_for(puzzle, budget, threads) as engine:
        return most_pegs(puzzle, engine)


def hints(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Hints:
    """Say of every legal jump whether it wins, loses, or is unknown within the limits."""
    from pegsol.questions.hints import hints

    budget = make_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    with Team(budget, threads) as team:
        return hints(puzzle, team)


def check(
    board: BoardLike,
    moves: "MovesLike",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Review:
    """Replay a player's moves, and find the jump that threw the game away, if one did.

    moves: text such as "d2-d4 f3-d3", a Path to such text, or Jumps. An illegal one raises `IllegalJump`.
    """
    from pegsol.questions.check import check
    from pegsol.reading.moves import read_moves

    budget = make_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    played = read_moves(puzzle, moves)
    with Team(budget, threads) as team:
        return check(puzzle, played, team)


def count(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    workdir: str | PathLike[str] | None = None,
    executor: Any = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Count":
    """Count the solutions exactly.

    workdir: keep the search's positions in this folder, and resume from what it holds.
    executor: with `workdir`, a Dask client or an Executor to run the work on.
    """
    from pegsol.questions.count import count
    from pegsol.search.levels.engine import engine_for

    budget = level_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    with engine_for(puzzle, budget, threads, workdir, executor, "count") as engine:
        return count(puzzle, engine)


def census(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    games: bool = False,
    threads: int | None = None,
    workdir: str | PathLike[str] | None = None,
    executor: Any = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Census":
    """Count the reachable and the winning positions for each number of jumps.

    games: also count the complete games, by pegs left, and find the chance that random play wins.
    `count` explains `workdir` and `executor`.
    """
    from pegsol.questions.census import census
    from pegsol.search.levels.engine import engine_for

    budget = level_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    question = "census with games" if games else "census"
    with engine_for(puzzle, budget, threads, workdir, executor, question) as engine:
        return census(puzzle, engine, bool(games))


def tablebase(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Tablebase":
    """Find every position on the board from which the goal can be reached.

    Raises `LimitReached` at a limit. With too little memory it does so at once, and says what it needs.
    """
    from pegsol.questions.tablebase import tablebase

    budget = level_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    with Team(budget, threads) as team:
        return tablebase(puzzle, team)


def open_tablebase(path: str | PathLike[str]) -> "Tablebase":
    """Open a saved tablebase by mapping its file. Each piece of the file is checked before its first use."""
    from pegsol.questions.tablebase import open_tablebase

    return open_tablebase(checked_path(path, "the tablebase's file"))


def fewest_moves(
    board: BoardLike = "english",
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> FewestMoves:
    """Find the solution with the fewest moves. A move is a run of jumps by one peg.

    "solved" means proved shortest. A limit or Ctrl-C gives "unknown", with the best so far and a lower bound.
    """
    from pegsol.questions.fewest_moves import fewest_moves
    from pegsol.search.levels.engine import engine_for

    budget = level_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    with engine_for(puzzle, budget, threads) as engine:
        return fewest_moves(puzzle, engine)


def survey(
    board: BoardLike = "english",
    *,
    fewest_moves: bool = False,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Survey":
    """Decide every pair of a vacancy and a finish on a board, up to symmetry. Its pegs are ignored.

    fewest_moves: also find each solvable problem's shortest solution.
    A limit or Ctrl-C gives the table so far, with the rest "unknown". Hard problems are also left "unknown"
    if there is no time limit, and too little memory for the bitmap search that is sure to decide them.
    """
    from pegsol.questions.survey import survey
    from pegsol.reading.load import board_to_survey

    budget = level_budget(time_limit, memory_limit, progress)
    holes = board_to_survey(board, lattice=lattice, legend=legend)
    with Team(budget, threads) as team:
        return survey(holes, bool(fewest_moves), team)


def generate(
    board: BoardLike | None = None,
    *,
    pegs: int = 10,
    seed: int | None = None,
    difficulty: str | None = None,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Puzzle:
    """Make a solvable puzzle with `pegs` pegs. If `board` is None, the board is random and irregular.

    seed: one seed gives one puzzle, on every platform.
    difficulty: "easy", "medium" or "hard", by the chance that random play wins. "english" normally ends in
        the centre. If no puzzle of this difficulty can, the last peg may end anywhere, with a warning.
    Raises `PuzzleError` if there seems to be no such puzzle, and `LimitReached` at a limit.
    """
    return next(generate_many(**locals())).puzzle


def generate_many(
    board: BoardLike | None = None,
    *,
    pegs: int = 10,
    seed: int | None = None,
    difficulty: str | None = None,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Iterator["Generated"]:
    """As `generate`, but it yields puzzles until it finds no more. No two are mirror images."""
    from pegsol.questions.generate import generate

    budget = make_budget(time_limit, memory_limit, progress)
    on = board_to_fill(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend)
    return generate(on, lattice, pegs, seed, difficulty, budget)


def pack(
    board: BoardLike | None = None,
    *,
    count: int = 20,
    pegs: int | range | tuple[int, int] | str | None = None,
    seed: int | None = None,
    difficulty: str | None = None,
    unique: bool = False,
    max_size: int | tuple[int, int] | str | None = None,
    hints: bool = False,
    symmetric: bool = False,
    curve: Sequence[float] | str | None = None,
    exclude: "LevelsLike | None" = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Pack":
    """Make levels for a game, easiest first. If `board` is None, each level gets a random board.

    pegs: a number, or a range to spread the levels over: "5..18", (5, 18) or range(5, 19). By default 5..12.
    seed: one seed gives one pack, on every platform and any number of threads.
    unique: each level has one solution, apart from the order of its jumps.
    max_size: the most rows and columns, as "7x7" or (7, 7).
    hints: each level carries its winning positions.
    symmetric: each level's board and start are their own mirror image.
    curve: the shares of easy, medium and hard levels, such as (2, 2, 1).
    exclude: levels not to repeat, even turned or mirrored: a pack, a Path, or a list of puzzles and Paths.
    If it cannot make `count` levels, or a limit or Ctrl-C ends the work, it returns the levels made so far.
    Then the pack's `shortfall` says why, and so does a `PuzzleWarning`.
    """
    from pegsol.questions.pack import checked_request, pack
    from pegsol.reading.batches import read_levels

    budget = make_budget(time_limit, memory_limit, progress)
    on = board_to_fill(board, goal=goal, lattice=lattice, legend=legend)
    drawn_as = {"lattice": on.lattice if on else lattice, "legend": legend}
    excluded = (
        () if exclude is None else (puzzle for _, puzzle in read_levels(exclude, drawn_as, budget.check))
    )
    request = checked_request(
        on, lattice, count, pegs, seed, difficulty, unique, max_size, hints, symmetric, curve, excluded
    )
    with Team(budget, threads) as team:
        return pack(request, team)


def rate(
    puzzles: "LevelsLike",
    *,
    hints: bool = False,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Pack":
    """Rate your own puzzles, and give them as a pack, easiest first. `pack` explains `hints`.

    puzzles: anything that `load` takes, in a list; or a Path to a file that `pegsol batch` could read.
    One that cannot be won is left out. The pack's `shortfall` then names it, and so does a `PuzzleWarning`.
    """
    from pegsol.questions.rate import rate
    from pegsol.reading.batches import read_levels

    budget = make_budget(time_limit, memory_limit, progress)
    named = read_levels(puzzles, {"goal": goal, "lattice": lattice, "legend": legend}, budget.check)
    with Team(budget, threads) as team:
        return rate(named, bool(hints), team)


def save_hints(
    board: BoardLike,
    path: str | PathLike[str],
    *,
    vacancy: HolesLike | None = None,
    goal: GoalLike | None = None,
    lattice: str | None = None,
    legend: LegendLike | None = None,
    threads: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> "Census":
    """Write every winning position of one game to a small file, for a program with no Python.

    It gives the game's census, and writes the file only if that is "solved". A game that is too large raises
    `PuzzleError`.
    """
    from pegsol.questions.save_hints import save_hints
    from pegsol.search.levels.engine import engine_for

    budget = level_budget(time_limit, memory_limit, progress)
    puzzle = answerable(load(board, vacancy=vacancy, goal=goal, lattice=lattice, legend=legend))
    with engine_for(puzzle, budget, threads) as engine:
        return save_hints(puzzle, path, engine)


def advise(result: Result, *, time_limit: float | None = 0.75, memory_limit: int | None = None) -> Advice:
    """Say what can be done instead: the best finish, and other finishes, vacancies and lattices that win."""
    from pegsol.questions.advice import advise

    whole = make_budget(time_limit, memory_limit, None)
    seconds = whole.seconds_left

    def share() -> "Budget":
        """One kind of advice may take a third of the time, if that much is left."""
        return make_budget(
            seconds and min(seconds / 3, max(1e-6, whole.seconds_left or 0)), memory_limit, None
        )

    return advise(result, share)


def verify(
    result: "Result | Mapping[str, Any] | str | PathLike[str]",
    *,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    progress: OnProgress | None = None,
) -> Verification:
    """Re-check a solution or a proof by the plain rules: a Result, its `to_dict()`, its JSON, or a Path.

    An exhaustive proof is checked by a search. If that reaches a limit, the outcome is "unverifiable".
    """
    from pegsol.checking.claims import verify

    return verify(result, make_budget(time_limit, memory_limit, progress))
