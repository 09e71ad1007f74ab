"""The solution with the fewest moves. Beams shorten the best known, and levels raise the lower bound."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Unpack

from pegsol.model import Jumps, Puzzle, as_moves, confirmed, counted, refuse_keep
from pegsol.questions.common import Keywords, puzzle_for, team_for
from pegsol.questions.solve import Result, result_for
from pegsol.reading.load import BoardLike
from pegsol.runtime.limits import NEVER, Stopping
from pegsol.search.bounds.potentials import disjoint
from pegsol.search.encoding import Problem, problem_of
from pegsol.search.guesses import Guesses
from pegsol.search.levels.bidirectional import MoveSearch
from pegsol.search.levels.engine import Engine, engine_for
from pegsol.search.levels.forward import play_forward, trace
from pegsol.search.levels.level import Level, LevelStep
from pegsol.showing.text import Writer

USUAL_MOVES = 40  # a guess at how many moves a position has


def fewest_moves(board: BoardLike = "english", **keywords: Unpack[Keywords]) -> FewestMoves:
    """Find the solution with the fewest moves. A move is a run of jumps by one peg.

    "solved" means proved shortest. A limit or Ctrl-C gives "unknown", with the best so far and a lower bound.
    `solve` explains the arguments.
    """
    with team_for(keywords, holds_levels=True) as team:
        puzzle = puzzle_for(board, keywords)
        with engine_for(puzzle, team) as engine:
            return shortest_solution(puzzle, engine)


class FewestMoves(Result):
    """The solution with the fewest moves: proved so if "solved", the best found if "unknown"."""

    lower_bound: int | None = None  # no solution has fewer moves; None if impossible

    def _details(self) -> dict[str, Any]:
        return super()._details() | {"lower_bound": self.lower_bound}

    def _verdict(self, out: Writer, took: str) -> Iterator[str]:
        if not self.jumps:
            yield from super()._verdict(out, took)
        elif self.status == "unknown":
            yield out.unknown(self.stats)
            yield f"The best found has {self.moves} moves, and none has fewer than {self.lower_bound}."
        else:
            yield out.verdict(
                "solved", f"Solved in {counted(self.moves, 'move')}, proved the fewest in {took}."
            )


def shortest_solution(puzzle: Puzzle, engine: Engine, most_nodes: int = NEVER) -> FewestMoves:
    """It gives "unknown" at the first pause after `most_nodes`."""
    refuse_keep(puzzle, "the search for the fewest moves")
    best: Jumps = ()
    bound, problem = 1, problem_of(puzzle)
    with Stopping(at_ctrl_c=True) as stop:
        first = result_for(puzzle, engine.team)
        if problem is None or not first.jumps:
            least = {"solved": 0, "impossible": None, "unknown": 1}[first.status]
            return FewestMoves(first.status, puzzle, first.stats, (), first.proof, least)
        search = _from_both_ends if problem.is_reversible else _from_the_start
        for so_far in search(problem, engine, first.jumps):
            best, bound = so_far
            if engine.budget.nodes >= most_nodes:
                break
    best = best and confirmed(puzzle, best)
    if best and len(as_moves(best)) <= bound:
        return FewestMoves("solved", puzzle, engine.budget.stats(), best, None, len(as_moves(best)))
    return FewestMoves("unknown", puzzle, engine.budget.stats(stop.limit), best, None, bound)


def _from_both_ends(problem: Problem, engine: Engine, best: Jumps) -> Iterator[tuple[Jumps, int]]:
    """Yields the best solution and the lower bound after each piece of work, until the two agree."""
    search = MoveSearch(engine, problem)
    guesses = Guesses(problem, engine.team, disjoint(search.features.regions))
    moves = len(as_moves(best))
    while moves > search.bound:
        yield best, search.bound
        engine.budget.activity = f"best {moves} moves, lower bound {search.bound}"
        if not search.is_open:
            search.raise_bound()
        elif search.steps == search.bound:
            best, moves = search.solution(), search.bound
        elif (guess := guesses.take_turn(search.children, search.next_step()[0])) is None:
            search.move()
        elif guess.jumps:
            best = _shorter(best, guess.jumps)
            moves = len(as_moves(best))
    yield best, search.bound


def _from_the_start(problem: Problem, engine: Engine, best: Jumps) -> Iterator[tuple[Jumps, int]]:
    """As `_from_both_ends`, for a problem that cannot be played backwards."""
    guesses, levels, children = Guesses(problem, engine.team, ()), list[Level](), 0
    yield best, 1
    for won, live in play_forward(problem, engine, LevelStep("move"), "moves"):
        if len(won):
            key = min(won.rows(engine.budget))[0]
            yield trace(engine, problem.starts[0], levels, key, (), "move"), len(levels)
            return
        levels.append(live)
        yield best, len(levels)
        coming = USUAL_MOVES * len(live)
        while len(as_moves(best)) > len(levels) and (guess := guesses.take_turn(children, coming)):
            best = _shorter(best, guess.jumps or best)
            yield best, len(levels)
        if len(as_moves(best)) == len(levels):
            return
        children += coming


def _shorter(one: Jumps, other: Jumps) -> Jumps:
    return min(one, other, key=lambda jumps: len(as_moves(jumps)))
