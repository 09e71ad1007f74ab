"""The best finish there is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any, ClassVar, Unpack

from pegsol.model import ANYWHERE, Jumps, Puzzle, PuzzleError, counted, replayed
from pegsol.questions.common import Keywords, puzzle_for, team_for
from pegsol.questions.solve import Result
from pegsol.reading.load import BoardLike
from pegsol.reading.settings import is_any
from pegsol.runtime.limits import Stopping
from pegsol.runtime.team import Team
from pegsol.search.beams import Schedule, beam_runs
from pegsol.search.encoding import Problem, encoding_for, problem_of
from pegsol.search.solver import Solver
from pegsol.showing.text import Writer, wrapped

SCHEDULE = Schedule(keeps_failures=True)


def fewest_pegs(board: BoardLike = "english", **keywords: Unpack[Keywords]) -> FewestPegs:
    """Find the game that leaves the fewest pegs. A limit gives the best so far.

    `solve` explains the arguments. It takes no `goal`, and ignores the puzzle's.
    """
    refuse_goal(keywords.get("goal"))
    with team_for(keywords) as team:
        return best_finish(puzzle_for(board, keywords), team)


def refuse_goal(goal: object) -> None:
    if goal is not None and not is_any(goal):
        raise PuzzleError(
            "the fewest and the most pegs may be left anywhere, so these questions take no goal"
        )


class FewestPegs(Result):
    """The jumps that leave the fewest pegs: proved so if "solved", the best found if "unknown"."""

    _FINISH: ClassVar[str] = "The best finish"

    @property
    def pegs_left(self) -> int:
        return len(self.puzzle.pegs) - len(self.jumps)

    def _details(self) -> dict[str, Any]:
        return super()._details() | {"pegs_left": self.pegs_left}

    def _verdict(self, out: Writer, took: str) -> Iterator[str]:
        pegs = counted(self.pegs_left, "peg")
        if self.status == "unknown":
            yield from [out.unknown(self.stats), f"{self._FINISH} found leaves {pegs}."]
        else:
            yield out.verdict("solved", f"{self._FINISH} leaves {pegs}, proved in {took}.")

    def _in_brief(self, out: Writer) -> Iterator[str]:
        """For use below another answer."""
        finish = self._FINISH if self.status == "solved" else f"{self._FINISH} found so far"
        yield f"{finish} leaves {counted(self.pegs_left, 'peg')}{':' if self.jumps else '.'}"
        if self.jumps:
            yield from [*self._game(out), ""] if out.draws_moves else wrapped(out.one_line(self.jumps))
            yield from out.position(self.final)


def best_finish(puzzle: Puzzle, team: Team) -> FewestPegs:
    """Narrow beams find a good finish. Then the solver looks for one jump more, until it finds no way."""
    puzzle, budget = puzzle._replace(goal=ANYWHERE), team.budget
    encoding = encoding_for(puzzle)
    starts = [encoding.encode(puzzle.pegs, puzzle.keep)]
    # The longest game that the position class allows leaves one peg, or else two.
    longest = problem_of(puzzle) or Problem(encoding, starts, (), len(puzzle.pegs) - 2)
    best: Jumps = ()
    with Stopping() as stop:
        for run in islice(beam_runs(longest, team, SCHEDULE), SCHEDULE.narrow_runs):
            best = max(best, run.jumps, key=len)
            if run.status == "solved":
                break
        for length in range(len(best) + 1, longest.length + 1):
            problem = longest if length == longest.length else Problem(encoding, starts, (), length)
            if (outcome := Solver(problem, team).decide(problem)).status == "impossible":
                break
            best = outcome.jumps
    replayed(puzzle, best)
    return FewestPegs("unknown" if stop.limit else "solved", puzzle, budget.stats(stop.limit), best)
