"""One solution, or the proof that there is none."""

from pegsol._core.budget import Budget
from pegsol.model.errors import IllegalJump, LimitReached
from pegsol.model.holes import Hole
from pegsol.model.jump import Path
from pegsol.model.proofs import ClassProof, ExhaustiveProof, PagodaProof, Proof
from pegsol.model.puzzle import Puzzle, replay
from pegsol.model.results import Result
from pegsol.questions.classes import class_proof
from pegsol.questions.courses import course_of
from pegsol.questions.solver import Solver


def solve(puzzle: Puzzle, budget: Budget, method: str = "auto") -> Result:
    if puzzle.is_solved:
        return solved(puzzle, (), budget)
    if puzzle.goal and len(puzzle.goal) >= len(puzzle.pegs):
        return _impossible(ExhaustiveProof(puzzle, 1), budget)
    course = course_of(puzzle)
    if course is None:
        return _impossible(class_proof(puzzle), budget)
    solver = Solver(course, budget, method)
    try:
        path = solver.decide(course)
    except LimitReached as error:
        return Result("unknown", puzzle, budget.stats(error.limit))
    if path is not None:
        return solved(puzzle, path, budget)
    if solver.refutation:
        return _impossible(_pagoda_proof(puzzle, solver.refutation), budget)
    return _impossible(ExhaustiveProof(puzzle, max(1, solver.searched)), budget)


def _pagoda_proof(puzzle: Puzzle, weight: dict[Hole, int]) -> PagodaProof:
    """Leans on the position class only where it must."""
    weights = tuple(weight[hole] for hole in puzzle.holes)
    proof = PagodaProof(puzzle, weights, ClassProof(puzzle, ()))
    return PagodaProof(puzzle, weights, class_proof(puzzle)) if proof.flaw() else proof


def replayed(puzzle: Puzzle, path: Path) -> Puzzle:
    """The puzzle after a search's jumps. An illegal one is our fault, and must not pass for bad input."""
    try:
        return replay(puzzle, path)
    except IllegalJump as error:
        raise RuntimeError(f"pegsol has a bug: in its answer to {puzzle!r}, {error}") from None


def confirm(puzzle: Puzzle, path: Path) -> None:
    """Checks a search's solution by the plain rules."""
    if not replayed(puzzle, path).is_solved:
        raise RuntimeError(f"pegsol has a bug: its answer to {puzzle!r} misses the goal")


def solved(puzzle: Puzzle, path: Path, budget: Budget) -> Result:
    confirm(puzzle, path)
    return Result("solved", puzzle, budget.stats(), path)


def _impossible(proof: Proof, budget: Budget) -> Result:
    if isinstance(proof, ClassProof | PagodaProof) and (flaw := proof.flaw()):
        raise RuntimeError(f"pegsol has a bug: its proof for {proof.puzzle!r} fails. {flaw}")
    return Result("impossible", proof.puzzle, budget.stats(), (), proof)
