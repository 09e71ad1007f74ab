"""One solution, or the proof that there is none."""

from pegsol.model import LimitReached, Puzzle, Result, confirmed
from pegsol.runtime.team import Team
from pegsol.search.encoding import problem_of
from pegsol.search.solver import Solver


def solve(puzzle: Puzzle, team: Team, method: str = "auto") -> Result:
    """First the answers that need no search, and then the solver. Every answer is checked on its way out.

    The proofs are imported only where one is needed, so that a solution does not pay for them.
    """
    budget, goal, outcome = team.budget, puzzle.goal, None
    if goal.is_met(puzzle.pegs):
        return Result("solved", puzzle, budget.stats())
    if goal.is_partial:
        from pegsol.questions.refutation import conway_proof, impossible

        if by_conway := conway_proof(puzzle):
            return impossible(by_conway, budget.stats)
    if goal.pegs_left < len(puzzle.pegs) and (problem := problem_of(puzzle)):
        try:
            outcome = Solver(problem, team, method).decide(problem)
        except LimitReached as error:
            return Result("unknown", puzzle, budget.stats(error.limit))
        if outcome.status == "solved":
            jumps = confirmed(puzzle, outcome.jumps)
            return Result("solved", puzzle, budget.stats(), jumps)

    from pegsol.questions.refutation import impossible, proof_from, proof_without_search

    return impossible(proof_from(outcome, puzzle) if outcome else proof_without_search(puzzle), budget.stats)
