"""What can be done instead, when a puzzle is impossible or could not be decided."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar, Unpack

from pegsol._core import Budget
from pegsol.model import (
    ANYWHERE,
    LATTICES,
    Board,
    Goal,
    Hole,
    Jumps,
    LatticeBoard,
    LimitReached,
    Notation,
    Puzzle,
    PuzzleError,
    Status,
    confirmed,
    first_few,
    listed,
    quoted,
    with_origin,
)
from pegsol.model.value import Value
from pegsol.questions.common import team_for
from pegsol.questions.fewest_pegs import FewestPegs, best_finish
from pegsol.questions.solve import Result
from pegsol.runtime.limits import Limits, make_budget
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver
from pegsol.search.turns import Turns
from pegsol.showing.text import Writer, wrapped

Key = TypeVar("Key")

USUAL_SECONDS = 0.75


def advise(result: Result, **limits: Unpack[Limits]) -> Advice:
    """Say what can be done instead: the best finish, and the small changes that make the puzzle winnable.

    `solve` explains the limits. By default it takes at most 0.75 seconds. It uses one thread.
    """
    if not isinstance(result, Result):
        raise PuzzleError(f"advice is for the result of solve, not {quoted(result)}")
    limits.setdefault("time_limit", USUAL_SECONDS)
    whole = team_for(limits, Limits).budget
    seconds = whole.seconds_left

    def share(shares: float = 1) -> Budget:
        """One share is a third of the time, if that much is left."""
        wanted = seconds and min(shares * seconds / 3, whole.seconds_left or 0)
        return make_budget(limits | {"time_limit": wanted})

    return _advice(result, share)


class Options(Value):
    """Holes in which to make one kind of change: those where it gives a win, and those left undecided."""

    won: tuple[Hole, ...]
    undecided: tuple[Hole, ...]

    def _written(self, board: Board) -> dict[str, list[str]]:
        return {"won": list(map(board.key, self.won)), "undecided": list(map(board.key, self.undecided))}

    def _words(self, out: Writer, lead: str, noun: str) -> Iterator[str]:
        if self.won:
            yield from wrapped(f"{lead} {out.notation.holes(self.won)}.")
        elif not self.undecided:
            yield f"No other {noun} works."
        if self.undecided:
            holes = out.notation.holes(self.undecided)
            yield from wrapped(f"There was no time to decide the {noun} {holes}.")


class Advice(Value):
    """What can be done instead of a puzzle that is impossible, or that could not be decided."""

    status: Status  # of the result that the advice is for
    puzzle: Puzzle
    best: FewestPegs
    finishes: Options | None  # other holes for the last peg, if the goal names a hole and one peg can be left
    vacancies: Options | None  # other holes to empty, if the start is full but for one
    additions: Options  # holes for one more peg. Those that keep the puzzle's symmetry come first
    removals: Options  # holes to take one peg from, in the same order
    lattices: tuple[str, ...] = ()  # others that win, if a peg is on no line or if nothing else helps
    other_game: Result | None = None  # a solved vacancy and finish, if to change only one of them is no help

    def to_dict(self) -> dict[str, Any]:
        """The advice as JSON values. Holes go by their names."""
        board = self.puzzle.board
        return {
            "format": self.puzzle.format,
            "status": self.status,
            "puzzle": self.puzzle.to_dict(),
            "best": self.best.to_dict(),
            "finishes": self.finishes and self.finishes._written(board),
            "vacancies": self.vacancies and self.vacancies._written(board),
            "additions": self.additions._written(board),
            "removals": self.removals._written(board),
            "lattices": list(self.lattices),
            "other_game": None if self.other_game is None else self.other_game.to_dict(),
        }

    def _words(self, out: Writer) -> Iterator[str]:
        yield out.heading("What you can do instead")
        if self.finishes:
            yield from self.finishes._words(out, "From this start the last peg can end in", "finish")
        if self.vacancies:
            yield from self.vacancies._words(
                out, "This goal can be reached if you start by emptying", "vacancy"
            )
        if (game := self.other_game) is not None:
            (vacancy,) = map(out.notation.hole, set(game.puzzle.holes) - game.puzzle.pegs)
            finish = out.notation.hole(game.jumps[-1].target)
            yield f"If you start by emptying {vacancy}, the last peg can end in {finish}."
        if mends := changes_in_words(self.additions, self.removals, out.notation):
            yield from wrapped(f"It can be won if you {mends}.")
        elif self.additions.undecided or self.removals.undecided:
            yield "There was no time to try every way to add or remove one peg."
        else:
            yield "No single peg, added or taken away, gives a win."
        if self.lattices:
            yield from wrapped(
                f"If your game has other jumps, it can be won with --lattice {listed(self.lattices)}."
            )
        yield from self.best._in_brief(out)

    def __repr__(self) -> str:
        return f"<Advice for a puzzle that is {self.status}>"

    def __str__(self) -> str:
        return "\n".join(self._words(Writer(self.puzzle.board)))


def _advice(result: Result, budget: Callable[..., Budget]) -> Advice:
    """Each kind of advice gets a new budget from `budget()`."""
    puzzle, board = result.puzzle, result.puzzle.board
    lost = {puzzle.canonical()} if result.status == "impossible" else set()
    # A puzzle that was too hard to decide has no best finish within reach either, so its changes go first.
    changes = None if lost else one_peg_changes(puzzle, budget(2))
    best = best_finish(puzzle, Team(budget()))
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
    additions, removals = changes or one_peg_changes(puzzle, budget(1.5))
    has_help = other_game is not None or any(x and x.won for x in (finishes, vacancies, additions, removals))
    is_stranded = not all(board.adjacent[board.index[hole]] for hole in puzzle.pegs)
    lattices = _winning_lattices(puzzle, budget()) if lost and (is_stranded or not has_help) else ()
    return Advice(result.status, puzzle, best, finishes, vacancies, additions, removals, lattices, other_game)


def one_peg_changes(puzzle: Puzzle, budget: Budget) -> tuple[Options, Options]:
    """The additions and the removals. A change in a hole that a symmetry fixes keeps that symmetry."""
    symmetries = puzzle.symmetries()
    holes = sorted(puzzle.holes, key=lambda hole: -sum(image[hole] == hole for image in symmetries))
    changed = {hole: puzzle._replace(pegs=puzzle.pegs ^ {hole}) for hole in holes if hole != puzzle.keep}
    found = _try_all({hole: each for hole, each in changed.items() if each.pegs}, set(), budget)

    def among(has_peg: bool) -> Options:
        return Options(*(tuple(x for x in each if (x in puzzle.pegs) == has_peg) for each in found._key()))

    return among(False), among(True)


def changes_in_words(additions: Options, removals: Options, notation: Notation) -> str:
    """Such as "add a peg in c3 or d1, or take the peg from b2". It is empty if no change wins."""
    added, removed = (list(map(notation.hole, each.won)) for each in (additions, removals))
    ways = ("add a peg in", added), ("take the peg from", removed)
    return ", or ".join(f"{verb} {listed(first_few(names, 'hole'))}" for verb, names in ways if names)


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
        if puzzle.is_solved:
            yield key, ()
        elif problem := problem_of(puzzle):
            attempts[key] = Solver(problem, Team(budget)).attempt(problem)
        else:
            yield key, None
    with suppress(LimitReached):
        for key, outcome in Turns(attempts).decisions():
            yield key, confirmed(puzzles[key], outcome.jumps) if outcome.status == "solved" else None
