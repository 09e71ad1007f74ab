"""What can be done instead, when a puzzle is impossible."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

from pegsol._core import Budget
from pegsol.model import (
    ANYWHERE,
    LATTICES,
    Advice,
    Goal,
    Hole,
    Jumps,
    LatticeBoard,
    LimitReached,
    Options,
    Puzzle,
    PuzzleError,
    Result,
    confirmed,
    quoted,
    with_origin,
)
from pegsol.questions.fewest_pegs import fewest_pegs
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver
from pegsol.search.turns import Turns

Key = TypeVar("Key")


def advise(result: Result, budget: Callable[[], Budget]) -> Advice:
    """Each kind of advice gets a new budget from `budget()`."""
    if not isinstance(result, Result):
        raise PuzzleError(f"advice is for the result of solve, not {quoted(result)}")
    puzzle, board = result.puzzle, result.puzzle.board
    lost = {puzzle.canonical()} if result.status == "impossible" else set()
    best = fewest_pegs(puzzle, Team(budget()))
    finishes = vacancies = other_game = None
    if not puzzle.goal.is_anywhere and best.pegs_left == 1:
        others = {hole: puzzle._replace(goal=Goal(frozenset([hole]))) for hole in board.holes}
        finishes = _try_all(others, lost if puzzle.goal.is_listed else set(), budget())
    if len(puzzle.pegs) >= len(board.holes) - 1 > 0:
        full = frozenset(board.holes)
        others = {hole: puzzle._replace(pegs=full - {hole}) for hole in board.holes if hole != puzzle.keep}
        vacancies = _try_all(others, lost, budget())
        if lost and not vacancies.won and best.pegs_left > 1 and not puzzle.goal.is_anywhere:
            other_game = _any_finish(others.values(), budget())
    lattices = _winning_lattices(puzzle, budget()) if lost else ()
    return Advice(best, finishes, vacancies, lattices, other_game)


def _try_all(puzzles: dict[Hole, Puzzle], lost: set[Puzzle], budget: Budget) -> Options:
    """Which of the puzzles can be won. Only one of symmetric puzzles is searched, and none in `lost`."""
    forms = {hole: puzzle.canonical() for hole, puzzle in puzzles.items()}
    chosen = {form: puzzles[hole] for hole, form in reversed(forms.items()) if form not in lost}
    decided = dict.fromkeys(lost) | dict(_decisions(chosen, budget))
    won = tuple(hole for hole, form in forms.items() if decided.get(form) is not None)
    return Options(won, tuple(hole for hole, form in forms.items() if form not in decided))


def _any_finish(starts: Iterable[Puzzle], budget: Budget) -> Result | None:
    """The first of the starts that is found to end with one peg. Its goal is the hole of that peg."""
    games = [start._replace(goal=ANYWHERE) for start in starts]
    chosen = {game.canonical(): game for game in reversed(games)}
    for form, jumps in _decisions(dict(reversed(chosen.items())), budget):
        if jumps:
            game = chosen[form]._replace(goal=Goal(frozenset([jumps[-1].target])))
            return Result("solved", with_origin(game, goal_is_default=False), budget.stats(), jumps)
    return None


def _winning_lattices(puzzle: Puzzle, budget: Budget) -> tuple[str, ...]:
    if puzzle.lattice not in LATTICES:  # Hoppers and a board of lines have only their own jumps
        return ()
    names = [name for name in LATTICES if name != puzzle.lattice]
    others = {name: puzzle._replace(board=LatticeBoard(puzzle.holes, name)) for name in names}
    won = {name for name, jumps in _decisions(others, budget) if jumps}
    return tuple(name for name in names if name in won)


def _decisions(puzzles: dict[Key, Puzzle], budget: Budget) -> Iterator[tuple[Key, Jumps | None]]:
    """The puzzles take turns until the budget ends. Each gives its solution, or None if it is impossible."""
    attempts = {}
    for key, puzzle in puzzles.items():
        if problem := problem_of(puzzle):
            attempts[key] = Solver(problem, Team(budget)).attempt(problem)
        else:
            yield key, None
    with suppress(LimitReached):
        for key, outcome in Turns(attempts).decisions():
            yield key, confirmed(puzzles[key], outcome.jumps) if outcome.status == "solved" else None
