"""One solution, or the proof that there is none."""

from pegsol._core.budget import Budget
from pegsol.model.errors import LimitReached
from pegsol.model.proofs import ClassProof, ExhaustiveProof, PagodaProof, Proof
from pegsol.model.puzzle import Puzzle
from pegsol.model.results import Result
from pegsol.search.bounds.position_class import class_proof
from pegsol.search.encoding import problem_of
from pegsol.search.outcome import confirmed
from pegsol.search.solver import Solver
from pegsol.search.team import Team


def solve(puzzle: Puzzle, team: Team, method: str = "auto") -> Result:
    budget = team.budget
    if puzzle.is_solved:
        return Result("solved", puzzle, budget.stats())
    if puzzle.goal_rule.pegs_left >= len(puzzle.pegs):
        return _impossible(ExhaustiveProof(puzzle, 1), budget)
    problem = problem_of(puzzle)
    if problem is None:
        return _impossible(class_proof(puzzle), budget)
    try:
        outcome = Solver(problem, team, method).decide(problem)
    except LimitReached as error:
        return Result("unknown", puzzle, budget.stats(error.limit))
    if outcome.status == "solved":
        jumps = confirmed(puzzle, outcome.jumps)
        return Result("solved", puzzle, budget.stats(), jumps)
    if outcome.certificate:
        return _impossible(_pagoda_proof(puzzle, outcome.certificate), budget)
    return _impossible(ExhaustiveProof(puzzle, max(1, outcome.nodes)), budget)


def _pagoda_proof(puzzle: Puzzle, weights: tuple[int, ...]) -> PagodaProof:
    """Leans on the position class only where it must."""
    proof = PagodaProof(puzzle, weights, ClassProof(puzzle, ()))
    return PagodaProof(puzzle, weights, class_proof(puzzle)) if proof.flaw() else proof


def _impossible(proof: Proof, budget: Budget) -> Result:
    if isinstance(proof, ClassProof | PagodaProof) and (flaw := proof.flaw()):
        raise RuntimeError(f"pegsol has a bug: its proof for {proof.puzzle!r} fails. {flaw}")
    return Result("impossible", proof.puzzle, budget.stats(), (), proof)
