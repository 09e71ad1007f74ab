"""One solution, or the proof that there is none."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, Unpack, get_args

from pegsol.model import (
    CASES_FORMAT,
    Drawn,
    Jumps,
    LimitReached,
    Puzzle,
    as_moves,
    choice,
    confirmed,
    counted,
    replay,
)
from pegsol.questions.common import Answer, Keywords, puzzle_for, team_for
from pegsol.reading.load import BoardLike
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver
from pegsol.showing.text import Writer, duration

if TYPE_CHECKING:  # a plain solution does not pay for these imports
    from pegsol.model.proofs import Proof
    from pegsol.model.steps import Step
    from pegsol.showing.pictures import Playback

Method = Literal["auto", "recursive", "beam"]
METHODS = get_args(Method)


def solve(board: BoardLike = "english", *, method: Method = "auto", **keywords: Unpack[Keywords]) -> Result:
    """Find a solution, or prove that there is none.

    >>> result = pegsol.solve("cracker-barrel", vacancy=1, goal=1)
    >>> result.status, len(result.jumps)
    ('solved', 13)

    It returns a `Result`. If its status is "solved" it has the `jumps`, and if "impossible" a `proof`. The
    status is "unknown" if a limit ended the work. Bad input raises `PuzzleError`.

    board, vacancy, pegs_at, after, goal, keep, lattice, legend: the puzzle, as `load` explains.
    method: "recursive" is depth first, "beam" is quicker to find a solution, and "auto" combines them.
    time_limit: in seconds. By default there is none.
    memory_limit: for the search's tables, in bytes or as a text such as "1GB".
    threads: the most to use. By default one for each core. The answer is the same on any number.
    progress: called with a `Progress` about 20 times a second. If it raises, the work ends with that error.
    """
    with team_for(keywords) as team:
        return result_for(puzzle_for(board, keywords), team, choice(method, METHODS, "method"))


class Result(Answer, Drawn):
    """The jumps that solve a puzzle, or the proof that none do."""

    jumps: Jumps = ()
    proof: Proof | None = None

    @property
    def moves(self) -> int:
        """How many moves the jumps make. A move is a run of jumps by one peg."""
        return len(as_moves(self.jumps))

    @property
    def runs(self) -> tuple[Jumps, ...]:
        """The moves, each as its run of jumps."""
        return tuple(map(tuple, as_moves(self.jumps)))

    @property
    def final(self) -> Puzzle:
        """The puzzle after the jumps."""
        return replay(self.puzzle, self.jumps)

    def pddl_plan(self) -> str:
        """The jumps as a plan for the puzzle's own PDDL domain, or else for the sequential `pegsol` one."""
        from pegsol.showing.plans import write_plan

        return write_plan(self.puzzle, self.jumps)

    def _details(self) -> dict[str, Any]:
        jumps = [jump.to_dict() for jump in self.jumps]
        details = {"jumps": jumps, "moves": self.moves, "proof": self.proof and self.proof.to_dict()}
        return details | {"format": CASES_FORMAT} if self.proof and self.proof.kind == "cases" else details

    def _size(self) -> str:
        return f"{counted(len(self.jumps), 'jump')} in {counted(self.moves, 'move')}"

    def _steps(self) -> Sequence[Step]:
        """The game as pictures show it: a step for each move."""
        from pegsol.model.steps import moves_as_steps

        return moves_as_steps(self.jumps)

    def _picture(self, notation: str | None) -> Playback:
        from pegsol.showing.pictures import Playback

        if self.status == "impossible":
            title = "Impossible"
        elif self.final.is_solved:
            title = f"Solved: {self._size()}"
        elif self.jumps:
            title = f"{counted(len(self.final.pegs), 'peg')} left after {self._size()}"
        else:
            title = "No solution was found"
        return Playback(self.puzzle, notation, title, self._steps(), self.proof)

    def _words(self, out: Writer) -> Iterator[str]:
        if self.jumps:
            yield from [*self._game(out), "", out.heading("Finish:"), *out.position(self.final), ""]
        if self.proof:
            yield out.verdict("impossible", f"Impossible, proved in {duration(self.stats.seconds)}.")
            yield from out.proof(self.proof)
        else:
            yield from self._verdict(out, duration(self.stats.seconds))

    def _game(self, out: Writer) -> Iterator[str]:
        return out.game(self.puzzle, self.jumps)

    def _verdict(self, out: Writer, took: str) -> Iterator[str]:
        """The last lines, unless the puzzle is impossible."""
        if self.status == "unknown":
            yield out.unknown(self.stats)
        elif self.jumps:
            yield out.verdict("solved", f"Solved: {self._size()}, found in {took}.")
        else:
            yield out.verdict("solved", "Already solved.")

    def __repr__(self) -> str:
        if self.proof:
            about = f"{self.proof.kind} proof"
        elif self.jumps or self.status == "solved":
            about = self._size()
        else:
            about = f"{self.stats.limit} limit"
        return f"<{type(self).__name__} {self.status}: {about}>"


def result_for(puzzle: Puzzle, team: Team, method: str = "auto") -> Result:
    """First the answers that need no search, and then the solver. Every answer is checked on its way out.

    The proofs are imported only where one is needed, so that a solution does not pay for them.
    """
    budget, goal, outcome = team.budget, puzzle.goal, None
    if goal.is_met(puzzle.pegs):
        return Result("solved", puzzle, budget.stats())
    if goal.is_partial:
        from pegsol.search.proving import checked, conway_proof

        if by_conway := conway_proof(puzzle):
            return Result("impossible", puzzle, budget.stats(), (), checked(by_conway))
    if goal.pegs_left < len(puzzle.pegs) < len(puzzle.holes) and (problem := problem_of(puzzle)):
        try:
            outcome = Solver(problem, team, method).decide(problem)
        except LimitReached as error:
            return Result("unknown", puzzle, budget.stats(error.limit))
        if outcome.status == "solved":
            jumps = confirmed(puzzle, outcome.jumps)
            return Result("solved", puzzle, budget.stats(), jumps)

    from pegsol.search.proving import checked, proof_from, proof_without_search

    proof = checked(proof_from(outcome, puzzle) if outcome else proof_without_search(puzzle))
    return Result("impossible", puzzle, budget.stats(), (), proof)
