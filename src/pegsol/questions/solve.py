"""One solution, or the proof that there is none."""

from pegsol._core.budget import Budget
from pegsol.model.errors import IllegalJump, LimitReached
from pegsol.model.jump import Path
from pegsol.model.proofs import ExhaustiveProof, Proof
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
    try:
        path = Solver(course, budget, method).decide(course)
    except LimitReached as error:
        return Result("unknown", puzzle, budget.stats(error.limit))
    if path is None:
        return _impossible(ExhaustiveProof(puzzle, budget.nodes), budget)
    return solved(puzzle, path, budget)


def replayed(puzzle: Puzzle, path: Path) -> Puzzle:
    """The puzzle after a search's jumps. An illegal one is our fault, and must not pass for bad input."""
    try:
        return replay(puzzle, path)
    except IllegalJump as error:
        raise RuntimeError(f"pegsol has a bug: in its answer to {puzzle!r}, {error}") from None


def solved(puzzle: Puzzle, path: Path, budget: Budget) -> Result:
    """The result for a solution, once the plain rules have confirmed it."""
    if not replayed(puzzle, path).is_solved:
        raise RuntimeError(f"pegsol has a bug: its answer to {puzzle!r} misses the goal")
    return Result("solved", puzzle, budget.stats(), path)


def _impossible(proof: Proof, budget: Budget) -> Result:
    return Result("impossible", proof.puzzle, budget.stats(), (), proof)
